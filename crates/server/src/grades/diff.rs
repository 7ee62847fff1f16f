//! What changed from one attempt to the next.

use std::time::Duration;

use similar::{ChangeTag, TextDiff};

/// After this the diff is still right, but may be longer than it need be.
const PATIENCE: Duration = Duration::from_millis(100);
const CONTEXT: usize = 3;
pub const MAX_LINES: usize = 1000;

#[derive(Debug, PartialEq, Eq)]
pub struct Line {
    pub tag: ChangeTag,
    /// In the later source.
    pub number: Option<usize>,
    pub text: String,
}

#[derive(Debug, Default)]
pub struct Diff {
    pub hunks: Vec<Vec<Line>>,
    pub added: usize,
    pub removed: usize,
    /// The hunks stop at [`MAX_LINES`].
    pub is_cut: bool,
}

impl Diff {
    /// Line endings are no change: one attempt may come from a file, and the next from the editor.
    pub fn between(earlier: &str, later: &str) -> Self {
        let [earlier, later]: [Vec<&str>; 2] = [earlier, later].map(|it| it.lines().collect());
        let changes = (TextDiff::configure().timeout(PATIENCE)).diff_slices(&earlier, &later);
        let (mut diff, mut room) = (Self::default(), MAX_LINES);
        for group in changes.grouped_ops(CONTEXT) {
            let mut hunk = Vec::new();
            for change in group.iter().flat_map(|op| changes.iter_changes(op)) {
                diff.added += usize::from(change.tag() == ChangeTag::Insert);
                diff.removed += usize::from(change.tag() == ChangeTag::Delete);
                if hunk.len() == room {
                    diff.is_cut = true;
                    continue;
                }
                hunk.push(Line {
                    tag: change.tag(),
                    number: change.new_index().map(|index| index + 1),
                    text: change.value().to_owned(),
                });
            }
            room -= hunk.len();
            diff.hunks.extend((!hunk.is_empty()).then_some(hunk));
        }
        diff
    }
}

impl Line {
    /// Its element, and the sign in front of it.
    pub fn look(&self) -> (&'static str, &'static str) {
        match self.tag {
            ChangeTag::Equal => ("span", " "),
            ChangeTag::Delete => ("del", "-"),
            ChangeTag::Insert => ("ins", "+"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_changed_line_comes_with_its_neighbours_and_its_new_number() {
        let earlier: String = (1..=20).map(|n| format!("line {n}\r\n")).collect();
        let later = earlier.replace('\r', "").replace("line 10\n", "ten\n");
        let diff = Diff::between(&earlier, later.trim_end());
        assert_eq!((diff.added, diff.removed, diff.hunks.len()), (1, 1, 1));
        let numbers = diff.hunks[0].iter().map(|line| line.number.unwrap_or(0));
        assert_eq!(numbers.collect::<Vec<_>>(), [7, 8, 9, 0, 10, 11, 12, 13]);
    }

    #[test]
    fn a_long_diff_is_cut_but_counted_whole() {
        let lines = |name| (0..2000).map(move |n| format!("{name}{n}\n"));
        let (earlier, later): (String, String) = (lines("a").collect(), lines("b").collect());
        let diff = Diff::between(&earlier, &later);
        assert_eq!((diff.added, diff.removed, diff.is_cut), (2000, 2000, true));
        assert_eq!(diff.hunks.iter().flatten().count(), MAX_LINES);
    }
}
