//! The commonest mistakes on each item, counted by learners, with examples.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use academy_course::Question;
use academy_store::UserId;
use academy_store::grades::{Example, Mistake, RunExample, Tally};
use academy_trace::{Finding, LessonStep, Message, Report, Severity, Status};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::answers::Given;
use super::syllabus::{Item, Syllabus};
use crate::classes::Staff;
use crate::reports::Reader;
use crate::{AppState, Result};

const EXAMPLES: usize = 3;

#[derive(Serialize, ToSchema)]
#[schema(as = ItemMistakes)]
pub struct Troubles<'a> {
    #[serde(skip)]
    pub item: &'a Item,
    #[serde(rename = "item")]
    pub key: String,
    /// Learners who have run, submitted or answered it.
    pub tried: usize,
    /// Those of them who have got it right.
    pub right: usize,
    /// Findings or answers, and then failed checks; each the commonest first.
    pub mistakes: Vec<Trouble>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = CommonMistake)]
pub struct Trouble {
    /// `finding`, `check`, `chose`, `missed`, `misplaced`, `foreseen`, `multiple` or `predicted`.
    pub kind: &'static str,
    pub id: String,
    /// Plain text.
    pub title: String,
    #[serde(skip)]
    pub severity: Option<Severity>,
    pub learners: usize,
    /// Those of them who have not got the item right yet.
    pub stuck: usize,
    /// The step that explains a finding.
    #[schema(value_type = Option<Object>)]
    pub lesson: Option<LessonStep>,
    pub examples: Vec<Instance>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = MistakeExample)]
pub struct Instance {
    pub learner: i64,
    pub name: String,
    /// The page of that attempt, at that line.
    pub url: String,
    pub line: Option<u32>,
    /// That line's code, or the number that was typed.
    pub text: String,
    pub message: String,
}

/// A tally that made the list, before its examples are known.
struct Chosen {
    item: usize,
    tally: Tally,
    stuck: usize,
}

/// For `items`, in their order. Each has at most `most` failed checks, and as many other mistakes.
pub async fn troubles<'a>(
    state: &AppState,
    staff: &Staff,
    syllabus: &Syllabus,
    items: &'a [Item],
    most: usize,
) -> Result<Vec<Troubles<'a>>> {
    let (store, class) = (&state.store, &syllabus.class);
    let (tallies, learners) =
        tokio::try_join!(store.tallies(class.id), store.learners(class.id, None))?;
    let mut by_item: HashMap<_, Vec<Tally>> = HashMap::new();
    for tally in tallies {
        by_item.entry(tally.item.clone()).or_default().push(tally);
    }
    let (mut all, mut chosen) = (Vec::new(), Vec::new());
    for (at, item) in items.iter().enumerate() {
        let tallies = by_item.remove(&item.key).unwrap_or_default();
        all.push(choose(item, at, tallies, most, &mut chosen));
    }
    let wanted = chosen.iter().flat_map(|Chosen { tally, .. }| {
        let learners = tally.learners.iter().take(EXAMPLES);
        learners.map(|learner| (*learner, &tally.item, &tally.mistake))
    });
    let wanted: Vec<_> = wanted.collect();
    let mut examples = store.examples(&class.course, &wanted).await?.into_iter();
    let words = Words {
        staff,
        syllabus,
        reader: Reader::new(state, &staff.visitor).await?,
        names: learners.into_iter().map(|it| (it.id, it.name)).collect(),
    };
    for chosen in &chosen {
        let learners = chosen.tally.learners.iter().take(EXAMPLES);
        let own = learners.zip(examples.by_ref());
        let own: Vec<_> = own.filter_map(|(who, it)| Some((*who, it?))).collect();
        let troubles = &mut all[chosen.item];
        (troubles.mistakes).extend(words.trouble(troubles.item, chosen, own));
    }
    Ok(all)
}

fn choose<'a>(
    item: &'a Item,
    at: usize,
    mut tallies: Vec<Tally>,
    most: usize,
    chosen: &mut Vec<Chosen>,
) -> Troubles<'a> {
    let tried: HashSet<UserId> = tallies
        .iter()
        .flat_map(|it| &it.learners)
        .copied()
        .collect();
    let right = tallies.extract_if(.., |it| it.mistake == Mistake::Right);
    let right: HashSet<UserId> = right.flat_map(|it| it.learners).collect();
    tallies.sort_by_cached_key(|it| (Reverse(it.learners.len()), it.mistake.clone()));
    // A check says that something is wrong and a finding says what, so checks must not crowd them out.
    let is_check = |tally: &Tally| matches!(tally.mistake, Mistake::Check(_));
    let (checks, others): (Vec<_>, Vec<_>) = tallies.into_iter().partition(is_check);
    for mut tally in (others.into_iter().take(most)).chain(checks.into_iter().take(most)) {
        // Those who still need help make the best examples.
        (tally.learners).sort_by_cached_key(|learner| (right.contains(learner), *learner));
        chosen.push(Chosen {
            item: at,
            stuck: (tally.learners).partition_point(|learner| !right.contains(learner)),
            tally,
        });
    }
    Troubles {
        item,
        key: item.key.to_string(),
        tried: tried.len(),
        right: right.len(),
        mistakes: Vec::new(),
    }
}

/// Puts mistakes into one reader's language.
struct Words<'a> {
    staff: &'a Staff,
    syllabus: &'a Syllabus,
    reader: Reader,
    names: HashMap<UserId, String>,
}

impl Words<'_> {
    /// `None` if the author has since made it right, or taken it out.
    fn trouble(
        &self,
        item: &Item,
        chosen: &Chosen,
        examples: Vec<(UserId, Example)>,
    ) -> Option<Trouble> {
        let (mistake, question) = (&chosen.tally.mistake, self.syllabus.question(item));
        let (kind, id) = mistake.parts();
        let mut trouble = Trouble {
            kind,
            id: id.to_owned(),
            title: String::new(),
            severity: None,
            learners: chosen.tally.learners.len(),
            stuck: chosen.stuck,
            lesson: None,
            examples: Vec::new(),
        };
        for (learner, example) in examples {
            let mut url = self.staff.href(&format!("/grades/{learner}/{}", item.key));
            let (line, mut text) = example.line.unzip();
            let mut message = String::new();
            if let Some(question) = question {
                let given = Given::deserialize(&example.details).ok()?;
                if !given.mistakes(question).contains(mistake) {
                    continue;
                }
                self.name_answer(&mut trouble, mistake, question, &given);
                text = Some(given.typed().to_owned());
            } else {
                let found = RunExample::deserialize(&example.details).ok()?;
                let anchor = line.map_or("attempt".to_owned(), |line| format!("line-{line}"));
                url += &format!("?attempt={}#{anchor}", example.run?);
                message = self.syllabus.locale.message(&found.text);
                if trouble.examples.is_empty() {
                    self.name_run(&mut trouble, found);
                }
            }
            trouble.examples.push(Instance {
                learner: learner.0,
                name: self.names.get(&learner).cloned().unwrap_or_default(),
                url,
                line,
                text: text.unwrap_or_default(),
                message,
            });
        }
        (!trouble.examples.is_empty()).then_some(trouble)
    }

    fn name_run(&self, trouble: &mut Trouble, example: RunExample) {
        let locale = self.syllabus.locale;
        let Some(severity) = example.severity else {
            trouble.title = locale.message(&example.title.unwrap_or_default());
            return;
        };
        let mut report = Report::new(Status::Failed, None);
        report.findings = vec![Finding::new(&trouble.id, severity, None, example.text)];
        (self.reader).present(Some(&self.syllabus.class.course), &mut report);
        let (finding, heading) = (report.findings.remove(0), format!("wb-kind-{}", trouble.id));
        trouble.title = match locale.has(&heading) {
            true => locale.text(&heading),
            false => finding.message,
        };
        (trouble.severity, trouble.lesson) = (Some(severity), finding.lesson);
    }

    fn name_answer(
        &self,
        trouble: &mut Trouble,
        mistake: &Mistake,
        question: &Question,
        given: &Given,
    ) {
        let name = |name: &str| Message::new(format!("grades-mistake-{name}"));
        let quoted = match mistake {
            Mistake::Foreseen(_) => given.mark(question).and_then(|marked| marked.explanation),
            Mistake::Multiple(_) | Mistake::Predicted(_) => None,
            _ => question.choice_text(&trouble.id).cloned(),
        };
        trouble.title = match (quoted, mistake) {
            (Some(quoted), _) => quoted.text(),
            (None, Mistake::Predicted(side)) => self.syllabus.locale.message(&name(side)),
            (None, _) if trouble.id.is_empty() => self.syllabus.locale.message(&name("other")),
            (None, _) => (self.syllabus.locale).message(&name("times").with("times", &trouble.id)),
        };
    }
}
