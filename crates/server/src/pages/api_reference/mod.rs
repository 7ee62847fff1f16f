//! The API's reference, rendered from its OpenAPI document so that the two cannot differ.

mod example;
mod schema;

use askama::Template;
use axum::extract::State;
use axum::response::Response;
use serde_json::Value;

use super::Page;
use super::page::render;
use crate::{AppState, Error, Result, Visitor, api};
use schema::{Field, Kind, Prose, entries, resolve};

const METHODS: [&str; 5] = ["get", "post", "put", "patch", "delete"];

#[derive(Template)]
#[template(path = "api-reference.html")]
struct Reference<'a> {
    page: Page,
    base: String,
    groups: Vec<Group<'a>>,
    schemas: Vec<Schema<'a>>,
}

/// The operations whose paths start alike.
struct Group<'a> {
    name: &'a str,
    operations: Vec<Operation<'a>>,
}

struct Operation<'a> {
    id: String,
    method: String,
    path: &'a str,
    summary: &'a str,
    description: Prose,
    /// The parameters, and then the fields of a JSON body.
    fields: Vec<Field<'a>>,
    /// The media type of any other body.
    upload: Option<&'a str>,
    answers: Vec<Answer<'a>>,
    curl: String,
}

struct Answer<'a> {
    status: &'a str,
    media_type: &'a str,
    kind: Kind<'a>,
    description: Prose,
}

struct Schema<'a> {
    name: &'a str,
    kind: Kind<'a>,
    description: Prose,
    fields: Vec<Field<'a>>,
}

pub async fn show(State(state): State<AppState>, visitor: Visitor) -> Result<Response> {
    let document = serde_json::to_value(api::description()).map_err(Error::internal)?;
    let base = format!("{}{}", state.config.public_url, api::PREFIX);
    let mut groups: Vec<Group<'_>> = Vec::new();
    for (path, item) in entries(&document["paths"]) {
        let name = path.split('/').nth(1).unwrap_or_default();
        let methods = METHODS.iter().filter(|method| item[method].is_object());
        let operations = methods.map(|it| operation(&document, &base, it, path, &item[it]));
        match groups.iter_mut().find(|group| group.name == name) {
            Some(group) => group.operations.extend(operations),
            None => groups.push(Group {
                name,
                operations: operations.collect(),
            }),
        }
    }
    let schemas = entries(&document["components"]["schemas"]).map(|(name, schema)| Schema {
        name,
        kind: Kind::of(schema),
        description: Prose::of(schema),
        fields: Field::all_of(&document, schema, ""),
    });
    render(&Reference {
        page: Page::new(&visitor),
        base,
        groups,
        schemas: schemas.collect(),
    })
}

fn operation<'a>(
    document: &'a Value,
    base: &str,
    method: &str,
    path: &'a str,
    operation: &'a Value,
) -> Operation<'a> {
    let parameters = operation["parameters"].as_array().into_iter().flatten();
    let mut fields: Vec<_> = parameters.map(Field::parameter).collect();
    let body = entries(&operation["requestBody"]["content"]).next();
    let (json, upload) = match body {
        Some(("application/json", content)) => (Some(&content["schema"]), None),
        other => (None, other.map(|(media_type, _)| media_type)),
    };
    fields.extend(
        json.into_iter()
            .flat_map(|it| Field::all_of(document, it, "body")),
    );
    // Every operation has the same default, which the page's introduction gives.
    let responses = entries(&operation["responses"]).filter(|(status, _)| *status != "default");
    let answers = responses.map(|(status, response)| {
        let response = resolve(document, response);
        let (media_type, content) = entries(&response["content"])
            .next()
            .unwrap_or(("", &Value::Null));
        Answer {
            status,
            media_type,
            kind: Kind::of(&content["schema"]),
            description: Prose::of(response),
        }
    });
    let words = path.split(['/', '{', '}']).filter(|word| !word.is_empty());
    Operation {
        id: [method]
            .into_iter()
            .chain(words)
            .collect::<Vec<_>>()
            .join("-"),
        method: method.to_uppercase(),
        path,
        summary: operation["summary"].as_str().unwrap_or(path),
        description: Prose::of(operation),
        fields,
        upload,
        answers: answers.collect(),
        curl: example::curl(document, &format!("{base}{path}"), method, operation),
    }
}
