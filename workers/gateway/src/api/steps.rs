//! Operations on a space, as programs write them.

use serde::Deserialize;
use serde_json::Value;
use staffel_limits::{OPERATIONS_AT_ONCE_MAX, TUPLES_AT_ONCE_MAX};
use staffel_runtime::Worker;
use staffel_tuples::{Operation, Replacement, Taking, Template, Tuple};
use utoipa::ToSchema;
use uuid::Uuid;

use super::asked::lease_time;
use crate::problem::Problem;

const NAMES: &str = "write, read, take, readAll, takeAll, update, destroy, sync, extend, finish, release, \
                     blacklist, unblacklist and transaction";

/// An operation refuses what it has no use for.
#[derive(Default, PartialEq, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Step {
    /// Within a transaction: the operation's name.
    pub op: Option<String>,
    /// Within a transaction: another space than that of the path.
    pub space: Option<String>,
    /// For `write` and `update`.
    tuple: Option<Value>,
    /// For `write`.
    tuples: Option<Vec<Value>>,
    template: Option<Value>,
    /// For `sync`.
    templates: Option<Vec<Value>>,
    /// For `take`, `takeAll`, `sync` and `extend`: a duration such as `30s`.
    lease_for: Option<String>,
    /// For `extend`, `finish` and `release`.
    lease: Option<Uuid>,
    /// For `readAll` and `takeAll`.
    limit: Option<usize>,
    /// For those two: the `next` of an earlier outcome.
    after: Option<String>,
    /// How long to wait for a match. By default, and at most, as long as callers wait for replies.
    pub timeout: Option<String>,
    /// For `transaction`.
    #[schema(no_recursion)]
    pub operations: Option<Vec<Step>>,
}

fn needed<T>(value: &mut Option<T>, name: &str) -> Result<T, Problem> {
    value.take().ok_or_else(|| Problem::bad_request(format!("`{name}` is missing")))
}

pub fn counted<T>(items: Vec<T>, name: &str, most: usize) -> Result<Vec<T>, Problem> {
    match items.len() {
        count if (1..=most).contains(&count) => Ok(items),
        count => Err(Problem::bad_request(format!("there may be 1 to {most} {name}, not {count}"))),
    }
}

impl Step {
    pub fn into_operation(mut self, name: &str, worker: &Worker) -> Result<Operation, Problem> {
        let operation = match name {
            "write" => {
                let tuples =
                    self.tuples.take().map_or_else(|| needed(&mut self.tuple, "tuple").map(|it| vec![it]), Ok)?;
                let tuples = counted(tuples, "tuples", TUPLES_AT_ONCE_MAX)?.into_iter().map(Tuple::read);
                Operation::Write(tuples.collect::<Result<_, _>>().map_err(Problem::bad_request)?)
            }
            "read" => Operation::One(vec![self.template()?], Taking::No),
            "take" => Operation::One(vec![self.template()?], self.taking(worker)?),
            "readAll" => self.all(Taking::No)?,
            "takeAll" => self.taking(worker).and_then(|taking| self.all(taking))?,
            "update" => self.update()?,
            "destroy" => Operation::Destroy(self.template()?),
            "sync" => {
                let templates =
                    counted(needed(&mut self.templates, "templates")?, "templates", OPERATIONS_AT_ONCE_MAX)?;
                let templates = templates.into_iter().map(Template::read).collect::<Result<_, _>>();
                Operation::Sync(templates.map_err(Problem::bad_request)?, self.taking(worker)?)
            }
            "extend" => {
                let time = lease_time(&needed(&mut self.lease_for, "lease_for")?)?;
                Operation::Hold(needed(&mut self.lease, "lease")?, Some(time))
            }
            "finish" => Operation::Finish(needed(&mut self.lease, "lease")?),
            "release" => Operation::Release(needed(&mut self.lease, "lease")?),
            "blacklist" => Operation::Blacklist(self.template.clone().unwrap_or_default(), self.template()?),
            "unblacklist" => Operation::Unblacklist(self.template.is_some().then(|| self.template()).transpose()?),
            _ => return Err(Problem::not_found(format!("there is no operation {name:.60} here; there are {NAMES}"))),
        };
        self.require_spent(name).map(|()| operation)
    }

    pub fn require_spent(&self, name: &str) -> Result<(), Problem> {
        let why = || Problem::bad_request(format!("the request has a key that `{name}` has no use for"));
        if *self == Step::default() { Ok(()) } else { Err(why()) }
    }

    fn template(&mut self) -> Result<Template, Problem> {
        Template::read(needed(&mut self.template, "template")?).map_err(Problem::bad_request)
    }

    fn taking(&mut self, worker: &Worker) -> Result<Taking, Problem> {
        let time = self.lease_for.take().map(|text| lease_time(&text)).transpose()?;
        Ok(time.map_or(Taking::ForGood, |time| Taking::Leased(worker.new_lease(time))))
    }

    fn all(&mut self, taking: Taking) -> Result<Operation, Problem> {
        let most = self.limit.take().unwrap_or(TUPLES_AT_ONCE_MAX);
        if !(1..=TUPLES_AT_ONCE_MAX).contains(&most) {
            return Err(Problem::bad_request(format!("`limit` must be 1 to {TUPLES_AT_ONCE_MAX}")));
        }
        let after = self.after.take().map_or(Ok(0), |text| text.parse());
        let after = after.map_err(|_| Problem::bad_request("`after` must be the `next` of an earlier outcome"))?;
        Ok(Operation::All { template: self.template()?, taking, after, most })
    }

    fn update(&mut self) -> Result<Operation, Problem> {
        let template = self.template()?;
        let replacement = Replacement::read(needed(&mut self.tuple, "tuple")?).map_err(Problem::bad_request)?;
        if template.length() != replacement.length() {
            return Err(Problem::bad_request("the template and the tuple of an update must have equally many fields"));
        }
        Ok(Operation::Update(template, replacement))
    }
}
