//! Talking to a worker.

use std::io::IsTerminal;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use reqwest::blocking::{RequestBuilder, Response};
use reqwest::{Method, StatusCode, Url, redirect};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use staffel_space::filter::ROWS_PER_PAGE_MAX;
use uuid::Uuid;

use crate::arguments::{Limit, Settings};
use crate::commands::token;
use crate::output;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const ROWS_ON_A_TERMINAL_MAX: usize = 100;

pub struct Client<'a> {
    pub settings: &'a Settings,
    http: reqwest::blocking::Client,
    pub token: Option<String>,
}

impl Client<'_> {
    pub fn for_services(settings: &Settings) -> Result<Client<'_>> {
        let mut builder = reqwest::blocking::Client::builder().no_proxy().redirect(redirect::Policy::none());
        if settings.url.scheme() != "https" {
            // Loading the system's certificates takes longer than most commands.
            builder = builder.tls_certs_only([]);
        }
        Ok(Client { settings, http: builder.connect_timeout(CONNECT_TIMEOUT).timeout(None).build()?, token: None })
    }

    pub fn for_management(settings: &Settings) -> Result<Client<'_>> {
        Ok(Client { token: token::find(settings)?, ..Client::for_services(settings)? })
    }

    pub fn request(&self, method: Method, path: &[&str]) -> RequestBuilder {
        let request = self.http.request(method, below(&self.settings.url, path));
        if let Some(token) = &self.token { request.bearer_auth(token) } else { request }
    }

    pub fn send(&self, request: RequestBuilder) -> Result<Response> {
        request.send().map_err(|error| {
            let (worker, unsent) = (self.settings.worker(), error.is_connect());
            let cause = anyhow!(error.without_url()).root_cause().to_string();
            if unsent {
                anyhow!(
                    "cannot reach a worker at {worker}: {cause}; start one with `staffel worker`, or set STAFFEL_URL"
                )
            } else {
                anyhow!("the request to {worker} failed: {cause}")
            }
        })
    }

    /// Any status but a success is the error that the worker gives with it.
    pub fn succeed(&self, request: RequestBuilder) -> Result<Response> {
        let response = self.send(request)?;
        let status = response.status();
        if status.is_success() {
            return Ok(response);
        }
        let problem: Value = self.read(response)?;
        bail!("{}", problem["error"].as_str().ok_or_else(|| self.strange(status))?)
    }

    pub fn fetch<T: DeserializeOwned>(&self, request: RequestBuilder) -> Result<T> {
        self.read(self.succeed(request)?)
    }

    pub fn fetch_if_any<T: DeserializeOwned>(&self, request: RequestBuilder) -> Result<Option<T>> {
        let response = self.succeed(request)?;
        (response.status() != StatusCode::NO_CONTENT).then(|| self.read(response)).transpose()
    }

    fn read<T: DeserializeOwned>(&self, response: Response) -> Result<T> {
        let status = response.status();
        response.json().map_err(|_| self.strange(status))
    }

    fn strange(&self, status: StatusCode) -> anyhow::Error {
        anyhow!("{} answered {status}, and not as a worker would; check STAFFEL_URL", self.settings.worker())
    }

    pub fn get<T: DeserializeOwned>(&self, path: &[&str]) -> Result<T> {
        self.fetch(self.request(Method::GET, path))
    }

    pub fn post<T: DeserializeOwned>(&self, path: &[&str], body: &impl Serialize) -> Result<T> {
        self.fetch(self.request(Method::POST, path).json(body))
    }

    /// Reads a listing page by page.
    pub fn list<T: DeserializeOwned>(
        &self,
        path: &[&str],
        filter: &impl Serialize,
        limit: Limit,
        id: fn(&T) -> Uuid,
    ) -> Result<Vec<T>> {
        let for_a_person = !self.settings.json && std::io::stdout().is_terminal();
        let most = limit.limit.unwrap_or(if for_a_person { ROWS_ON_A_TERMINAL_MAX } else { usize::MAX });
        let mut rows = Vec::new();
        while rows.len() < most {
            let left = u32::try_from(most - rows.len()).ok();
            let request = self.request(Method::GET, path).query(filter).query(&[("limit", left)]);
            let page: Vec<T> = self.fetch(request.query(&[("before", rows.last().map(id))]))?;
            let is_last = page.len() < left.map_or(ROWS_PER_PAGE_MAX, |left| left.min(ROWS_PER_PAGE_MAX)) as usize;
            rows.extend(page);
            if is_last {
                return Ok(rows);
            }
        }
        if limit.limit.is_none() {
            output::note(format_args!("These are the newest {most}; use --limit for more."));
        }
        Ok(rows)
    }
}

pub fn below(worker: &Url, path: &[&str]) -> Url {
    let mut url = worker.clone();
    url.path_segments_mut().expect("an HTTP URL has a path").pop_if_empty().extend(path);
    url
}
