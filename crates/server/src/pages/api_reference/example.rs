//! The shortest curl command for an operation. What varies is a shell variable.

use serde_json::{Map, Value, json};

use super::schema::{entries, resolve, strings};

/// Of objects within objects. It also ends a schema that requires itself.
const MAX_DEPTH: usize = 4;
const PROGRAM: &str = "#include <cstdio>\nint main() { puts(\"Hello\"); }\n";

pub fn curl(document: &Value, url: &str, method: &str, operation: &Value) -> String {
    let (mut url, mut joint) = (url.to_owned(), '?');
    let parameters = operation["parameters"].as_array().into_iter().flatten();
    for parameter in parameters.filter(|it| it["required"] == true) {
        let name = parameter["name"].as_str().unwrap_or_default();
        let variable = format!("${}", name.to_uppercase().replace('-', "_"));
        url = url.replace(&format!("{{{name}}}"), &variable);
        if parameter["in"] == "query" {
            url += &format!("{}{name}={variable}", std::mem::replace(&mut joint, '&'));
        }
    }
    let mut lines = vec![match method {
        "get" => format!("curl \"{url}\""),
        _ => format!("curl -X {} \"{url}\"", method.to_uppercase()),
    }];
    if operation["security"] != json!([{}]) {
        lines.push("-H \"Authorization: Bearer $ACADEMY_TOKEN\"".to_owned());
    }
    if let Some((media_type, content)) = entries(&operation["requestBody"]["content"]).next() {
        lines.push(format!("-H 'Content-Type: {media_type}'"));
        lines.push(match media_type {
            "application/json" => {
                let body = sample(document, &content["schema"], "", MAX_DEPTH).to_string();
                format!("-d '{}'", body.replace('\'', r"'\''"))
            }
            _ => "--data-binary \"@$FILE\"".to_owned(),
        });
    }
    let answers = entries(&operation["responses"]).flat_map(|(_, it)| entries(&it["content"]));
    lines.extend(answers.filter_map(|(media_type, _)| match media_type {
        "text/event-stream" => Some("--no-buffer".to_owned()),
        "application/zip" => Some("-o course.zip".to_owned()),
        _ => None,
    }));
    lines.join(" \\\n  ")
}

/// With the required fields only.
fn sample(document: &Value, schema: &Value, name: &str, depth: usize) -> Value {
    let schema = resolve(document, schema);
    let given = [
        &schema["example"],
        &schema["examples"][0],
        &schema["enum"][0],
    ];
    if let Some(given) = given.into_iter().find(|it| !it.is_null()) {
        return given.clone();
    }
    match strings(&schema["type"]).next() {
        Some("string") if name == "source" => PROGRAM.into(),
        Some("string") => name.to_uppercase().into(),
        Some("integer" | "number") => 1.into(),
        Some("boolean") => true.into(),
        Some("array") => json!([]),
        _ => {
            let required = strings(&schema["required"]).filter(|_| depth > 0);
            let field = |name: &str| sample(document, &schema["properties"][name], name, depth - 1);
            Map::from_iter(required.map(|name| (name.to_owned(), field(name)))).into()
        }
    }
}
