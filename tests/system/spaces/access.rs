//! Tokens that are limited to spaces or services.

use serde_json::json;

use super::{CREW, Field, Program, assert_refused, call, outcome};
use crate::support::Request;

#[test]
fn a_limited_token_opens_what_it_names_and_nothing_of_the_engine() {
    let field = Field::with_caller(&call("ask"), "");
    field.register("ada", &[]);
    let with = |flags: &[&str]| {
        Program::at(&field.worker, field.worker.staffel(&[&["token"], flags].concat()).succeed().trim())
    };
    let (of_space, of_service) = (with(&["--space", "s", "--space", "field"]), with(&["--jobs", "field/Crew"]));
    let any = json!({ "template": [null], "timeout": "0s" });

    of_space.write(json!([["job"]]));
    assert_eq!(field.worker.staffel(&["space", "blacklist", "s", "--token", &of_space.token]).json(), json!([]));
    let stranger = with(&["--jobs", "new/Crew"]);
    let registering = Request::put(&format!("{}/new/services/Crew/providers/ada", stranger.url), &json!({}));
    assert_refused(stranger.authorised(registering).send(), 404, "there is no space new");
    field.worker.staffel(&["space", "create", "other"]).succeed();
    assert_refused(of_space.post("other/read", any.clone()), 403, "opens only s, field");
    let reaching = json!({ "operations": [{ "op": "read", "space": "other", "template": [null] }] });
    assert_refused(of_space.post("s/transaction", reaching), 403, "opens only");
    assert_refused(
        of_space.authorised(Request::put(&format!("{}/s", of_space.url), &json!({}))).send(),
        403,
        "opens only",
    );
    for path in ["/api/instances", "/api/spaces", "/api/providers"] {
        assert_refused(of_space.authorised(field.worker.get(path)).send(), 403, "opens only");
    }
    let providers = json!({ "template": [null, null, null, null], "timeout": "0s" });
    assert_eq!(of_space.post("field/read", providers.clone()).status, 204);
    assert_refused(field.program.post("field%2Fengine/read", providers), 400, "cannot name a space");

    field.start("a");
    of_service.serve("ada", 1);
    assert_refused(of_service.post("field/read", any.clone()), 403, "opens only field/Crew");
    assert_refused(of_service.post("field/services/Other/fetch", json!({})), 403, "opens only");
    outcome(field.program.post("field/write", json!({ "tuple": ["secret"] })));
    let lease =
        outcome(field.program.post("field/take", json!({ "template": ["secret"], "lease_for": "1h" })))["lease"]["id"]
            .clone();
    assert_refused(
        of_service.post(&format!("{CREW}/jobs/{}/done", lease.as_str().unwrap()), json!({})),
        409,
        "is over",
    );

    let widened = Program { token: of_service.token.replace("field/Crew", "s"), ..of_service };
    assert_refused(widened.post("s/read", any.clone()), 401, "the token is wrong");
    assert_refused(with(&["--read-only"]).post("s/take", any), 403, "read-only");
}
