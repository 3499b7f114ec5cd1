//! JSON schemas in the plain form that plotting tools read: one type to a key, and no references.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value};

pub(crate) fn of<T: JsonSchema>() -> Value {
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    let mut plain = Map::new();
    merge(settings.into_generator().into_root_schema_for::<T>().as_value(), &mut plain);
    plain.into()
}

/// Of several alternatives, `plain` gets the first one's type and the keys of them all.
fn merge(schema: &Value, plain: &mut Map<String, Value>) {
    let kinds = schema["type"].as_array().map_or(std::slice::from_ref(&schema["type"]), Vec::as_slice);
    for kind in kinds.iter().filter_map(Value::as_str) {
        match kind {
            "null" => _ = plain.insert("nullable".to_owned(), true.into()),
            kind => _ = plain.entry("type").or_insert(kind.into()),
        }
    }
    if let Some(description) = schema.get("description") {
        plain.entry("description").or_insert(description.clone());
    }
    if let Some(items) = schema.get("items") {
        merge_at("items", items, plain);
    }
    if kinds.contains(&"object".into())
        && let Value::Object(keys) = plain.entry("properties").or_insert(Map::new().into())
    {
        schema["properties"].as_object().into_iter().flatten().for_each(|(key, it)| merge_at(key, it, keys));
    }
    let alternatives = ["oneOf", "anyOf", "allOf"].into_iter().filter_map(|word| schema[word].as_array());
    alternatives.flatten().for_each(|alternative| merge(alternative, plain));
}

fn merge_at(key: &str, schema: &Value, within: &mut Map<String, Value>) {
    if let Value::Object(plain) = within.entry(key).or_insert(Map::new().into()) {
        merge(schema, plain);
    }
}
