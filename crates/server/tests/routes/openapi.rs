use crate::TestApp;

#[test]
fn the_description_changes_only_on_purpose() {
    let document = TestApp::start().anonymous().get("/api/v1/openapi.json");
    insta::assert_json_snapshot!("openapi", document.json());
}

#[test]
fn every_described_operation_is_routed() {
    let app = TestApp::start();
    let client = app.program();
    let run = crate::api_runs::queue_program(&client);
    app.worker().judge(academy_trace::Status::Ran);
    let values = [
        ("{course}", "tiny"),
        ("{lesson}", "copy"),
        ("{step}", "bus"),
        ("{exercise}", "double"),
        ("{number}", "1"),
        ("{name}", "transfer"),
        ("{id}", run.rsplit('/').next().unwrap()),
    ];
    let document = client.get("/api/v1/openapi.json").json();
    let paths = document["paths"].as_object().unwrap().iter();
    // The studio's need an author, and have a test of their own.
    for (pattern, item) in paths.filter(|(pattern, _)| !pattern.starts_with("/studio/")) {
        let fill = |path: String, &(name, value)| path.replace(name, value);
        let path = values.iter().fold(format!("/api/v1{pattern}"), fill);
        if pattern.starts_with("/classes/") {
            // These need a class, and the tests of grades call each one.
            continue;
        }
        let path = path.replace("/tutor/conversation", "/tutor/conversation?course=tiny");
        for (method, operation) in item.as_object().unwrap() {
            let body = match pattern.ends_with("/what-if") {
                true => "{}",
                false if pattern == "/tutor" => r#"{"question": "?", "course": "tiny"}"#,
                false => r#"{"source": ""}"#,
            };
            let body = (operation.get("requestBody")).map(|_| ("application/json", body.into()));
            // It revokes its caller's token.
            let spare = (pattern == "/tokens/current").then(|| app.program());
            let client = spare.as_ref().unwrap_or(&client);
            let status = client.send(&method.to_uppercase(), &path, body).status;
            let described = operation["responses"].get(status.to_string());
            assert!(described.is_some(), "{method} {path} gave {status}");
        }
    }
}
