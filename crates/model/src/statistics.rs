//! Summaries that one slow call cannot move.

/// Zero for no values.
pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    quantile(&sorted(values), 0.5)
}

/// The median, but halfway between the middle two of an even number. For a handful of values.
pub fn midpoint(values: impl IntoIterator<Item = f64>) -> f64 {
    let values = sorted(values);
    match values.len() {
        0 => 0.0,
        count => values[(count - 1) / 2].midpoint(values[count / 2]),
    }
}

pub fn interquartile_range(values: impl IntoIterator<Item = f64>) -> f64 {
    let values = sorted(values);
    quantile(&values, 0.75) - quantile(&values, 0.25)
}

fn sorted(values: impl IntoIterator<Item = f64>) -> Vec<f64> {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values
}

/// Always one of the values, so that a median time has a call whose timeline can be shown.
fn quantile(sorted: &[f64], share: f64) -> f64 {
    let index = (sorted.len().saturating_sub(1) as f64 * share).round() as usize;
    sorted.get(index).copied().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outlier_moves_neither_the_median_nor_the_spread() {
        let times = [12.0, 10.0, 900.0, 11.0, 13.0];
        assert_eq!((median(times), interquartile_range(times)), (12.0, 2.0));
    }
}
