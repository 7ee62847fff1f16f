//! The values that a `number` question may give a learner.

use super::{NumberKey, Template};
use crate::load::Table;

const MAX_COMBINATIONS: usize = 10_000;
/// The price of working one out, in the loader's budget.
const FORMULA: usize = 16;

/// No list is empty, and together they have at most [`MAX_COMBINATIONS`] combinations.
pub(super) fn values(question: &Table<'_>) -> Vec<(String, Vec<f64>)> {
    let Some(table) = question.table("values") else {
        return Vec::new();
    };
    let mut combinations = 1;
    let variable = |name: String| {
        if name == "answer" {
            table
                .place(&name)
                .fault("`answer` is reserved", "choose another name");
        }
        let list = match table.is_table(&name) {
            true => table.table(&name).and_then(|table| range(&table)),
            false => table.one_or_more(&name),
        };
        let mut list = list.unwrap_or(vec![1.0]);
        if combinations * list.len() > MAX_COMBINATIONS {
            let problem = format!("the values have more than {MAX_COMBINATIONS} combinations");
            table
                .place(&name)
                .fault(problem, "use fewer values or larger steps");
            list.truncate(1);
        }
        combinations *= list.len();
        (name, list)
    };
    table.keys().into_iter().map(variable).collect()
}

fn range(table: &Table<'_>) -> Option<Vec<f64>> {
    let [min, max] = ["min", "max"].map(|key| table.required::<f64>(key));
    let step = table.optional("step").unwrap_or(1.0);
    table.finish();
    let (min, max) = (min?, max?);
    let steps = (max - min) / step;
    if !(step > 0.0 && steps >= 0.0) {
        table.at.fault(
            "the range is empty",
            "make `max` at least `min`, and `step` more than 0",
        );
        return None;
    }
    let steps = ((steps + 1e-9) as usize).min(MAX_COMBINATIONS);
    if !table.at.spend(steps * FORMULA) {
        return None;
    }
    Some((0..=steps).map(|index| min + index as f64 * step).collect())
}

/// Tries every combination of values, since some learner will get each.
pub(super) fn check_formulas(table: &Table<'_>, key: &NumberKey, texts: [&Template; 2]) {
    let texts = texts
        .into_iter()
        .chain(key.mistakes.iter().map(|mistake| &mistake.why));
    let holes: Vec<_> = texts.flat_map(|text| &text.holes).collect();
    let mut hidden: Vec<_> = key.mistakes.iter().collect();
    let combinations: usize = key.values.iter().map(|(_, list)| list.len()).product();
    let formulas = 1 + holes.len() + key.mistakes.len() + key.values.len();
    if !table.at.spend(combinations * formulas * FORMULA) {
        return;
    }
    for mut index in 0..combinations {
        let mut values = Vec::new();
        for (_, list) in &key.values {
            values.push(list[index % list.len()]);
            index /= list.len();
        }
        let answer = key.answer.evaluate(&values);
        values.extend(answer);
        let Some(answer) = answer.filter(|_| holes.iter().all(|h| h.evaluate(&values).is_some()))
        else {
            let named = key.values.iter().zip(values);
            let named: Vec<_> = named
                .map(|((name, _), value)| format!("{name} = {value}"))
                .collect();
            let problem = format!("a formula has no value for {{ {} }}", named.join(", "));
            return table
                .place("answer")
                .fault(problem, "avoid dividing by zero and overflowing");
        };
        hidden.retain(|mistake| {
            mistake
                .answer
                .evaluate(&values)
                .is_none_or(|v| key.accepts(v, answer))
        });
    }
    for mistake in hidden {
        let problem = format!(
            "the mistake `{}` can never be told from the right answer",
            mistake.id
        );
        table
            .place("mistakes")
            .fault(problem, "lower `tolerance`, or remove the mistake");
    }
}
