//! Skeletons that pass the checks as they are, each registered where the format wants it.

use academy_course::{CourseFiles, QuestionKind};
use academy_trace::{Message, Rule};

use super::lists::{self, quoted};
use super::{ExerciseKind, Folder, MANIFEST, Spot};
use crate::Result;
use crate::studio::refusals::invalid;

/// A whole program that copies, so that there is something to measure.
const PROGRAM: &str = include_str!("skeletons/program.cu");
/// The sections that end a lesson, and are no steps.
const CLOSING: [&str; 3] = ["{#recap}", "{#questions}", "{#reading}"];

impl Folder<'_> {
    pub(super) fn add_lesson(&mut self, id: &str, title: &str) -> Result<Spot> {
        let text = format!(
            "{}\n## {} {{#recap}}\n\n- {}\n",
            self.document(title),
            self.locale.text("site-recap"),
            self.words("recap"),
        );
        let spot = self.create(&format!("lessons/{id}/lesson.md"), text)?;
        self.register(MANIFEST, "lessons", id, &[pair("id", id)])?;
        Ok(spot)
    }

    pub(super) fn add_page(&mut self, id: &str, title: &str) -> Result<Spot> {
        let spot = self.create(&format!("pages/{id}.md"), self.document(title))?;
        self.edit(MANIFEST, |text| lists::add_name(text, None, "pages", id))?;
        Ok(spot)
    }

    pub(super) fn add_term(&mut self, id: &str, title: &str) -> Result<Spot> {
        let head = format!("# {}\n", self.words("glossary"));
        let text = self.get("glossary.md").unwrap_or(&head);
        if text.contains(&format!("{{#{id}}}")) {
            return Err(invalid("id", "exists", id));
        }
        let term = format!("## {} {{#{id}}}\n\n{}", markdown(title), self.words("term"));
        let text = insert_before(text, &[], &term);
        self.edit("glossary.md", |_| Some(text))
    }

    pub(super) fn add_question(
        &mut self,
        lesson: &str,
        id: &str,
        kind: QuestionKind,
    ) -> Result<Spot> {
        self.get(&format!("lessons/{lesson}/lesson.md"))?;
        let said = |key: &str, words: &str| pair(key, &self.words(words));
        let noted = |words: &str, pair: &str| format!("# {}\n{pair}", self.words(words));
        let choice = |id: &str, words: &str, rest: &str| {
            format!(
                "  {{ {}, {}{rest} }},\n",
                pair("id", id),
                said("text", words)
            )
        };
        let right = |id| choice(id, "right", ", correct = true");
        let wrong = choice("c", "wrong", &format!(", {}", said("why", "why")));
        let mut prompt = said("prompt", "prompt");
        let (name, key) = match kind {
            QuestionKind::One => ("one", vec![format!("choices = [\n{}{wrong}]", right("a"))]),
            QuestionKind::Several => {
                let choices = format!("choices = [\n{}{}{wrong}]", right("a"), right("b"));
                ("several", vec![choices])
            }
            QuestionKind::Order => {
                let items = ["first", "second", "third"].map(|id| choice(id, id, ""));
                let items = format!("items = [\n{}]", items.concat());
                ("order", vec![noted("order-note", &items)])
            }
            QuestionKind::Number => {
                let words = Message::new("studio-skeleton-number").with("n", "{{n}}");
                prompt = pair("prompt", &self.locale.message(&words));
                let values = noted("values-note", "values = { n = [256, 512, 1024] }");
                (
                    "number",
                    vec![values, pair("answer", "4 * n"), pair("unit", "B")],
                )
            }
            QuestionKind::Predict => {
                prompt = said("prompt", "predict");
                let program = pair("program", &format!("{id}.cu"));
                let measure = noted("measure-note", &pair("measure", "upload_rate"));
                ("predict", vec![program, measure, pair("unit", "GB/s")])
            }
        };
        let mut pairs = vec![
            pair("id", id),
            pair("kind", name),
            "points = 1".to_owned(),
            prompt,
        ];
        pairs.push(said("explanation", "explanation"));
        pairs.extend(key);
        let spot = self.register(
            &format!("lessons/{lesson}/quiz.toml"),
            "questions",
            id,
            &pairs,
        )?;
        if kind == QuestionKind::Predict {
            self.create(&format!("lessons/{lesson}/{id}.cu"), PROGRAM.to_owned())?;
        }
        Ok(spot)
    }

    pub(super) fn add_exercise(
        &mut self,
        lesson: &str,
        id: &str,
        title: &str,
        kind: ExerciseKind,
    ) -> Result<Spot> {
        self.get(&format!("lessons/{lesson}/lesson.md"))?;
        let (task, files) = match kind {
            ExerciseKind::Function => ("task-function", function_files()),
            ExerciseKind::Program => ("task-program", program_files()),
        };
        let text = format!(
            "# {}\n\n{}\n\n## {} {{#hint-1}}\n\n{}\n\n## {} {{#solution}}\n\n{}\n",
            markdown(title),
            self.words(task),
            self.words("hint-title"),
            self.words("hint"),
            self.locale.text("workbench-solution"),
            self.words("solution"),
        );
        let spot = self.create(&format!("exercises/{id}/exercise.md"), text)?;
        for (name, text) in files {
            self.create(&format!("exercises/{id}/{name}"), text)?;
        }
        self.edit(MANIFEST, |text| {
            lists::add_name(text, Some(lesson), "exercises", id)
        })?;
        Ok(spot)
    }

    pub(super) fn add_example(&mut self, lesson: &str, id: &str, title: &str) -> Result<Spot> {
        let spot = self.create(&format!("examples/{id}.cu"), PROGRAM.to_owned())?;
        self.register(
            MANIFEST,
            "examples",
            id,
            &[pair("id", id), pair("title", title)],
        )?;
        self.embed(lesson, &format!("![](example:{id})"))?;
        Ok(spot)
    }

    pub(super) fn add_diagram(&mut self, lesson: &str, id: &str, title: &str) -> Result<Spot> {
        let escaped = title
            .replace('&', "&amp;")
            .replace('<', "&lt;")
            .replace('>', "&gt;");
        let text = include_str!("skeletons/diagram.svg").replace("TITLE", &escaped);
        let spot = self.create(&format!("diagrams/{id}.svg"), text)?;
        self.embed(lesson, &format!("![{}](diagram:{id})", markdown(title)))?;
        Ok(spot)
    }

    pub(super) fn add_hint(&mut self, exercise: &str, title: &str) -> Result<Spot> {
        let path = format!("exercises/{exercise}/exercise.md");
        let text = self.get(&path)?;
        let hints = text.lines().filter(|line| is_heading(line, &["{#hint-"]));
        let (title, number) = (markdown(title), hints.count() + 1);
        let hint = format!("## {title} {{#hint-{number}}}\n\n{}", self.words("hint"));
        let text = insert_before(text, &["{#solution}"], &hint);
        self.edit(&path, |_| Some(text))
    }

    /// It starts as the starter, which is known not to pass.
    pub(super) fn add_wrong(&mut self, exercise: &str, id: &str) -> Result<Spot> {
        let (folder, file) = (format!("exercises/{exercise}"), format!("{id}.cu"));
        let starter = self.get(&format!("{folder}/starter.cu"))?.to_owned();
        let spot = self.create(&format!("{folder}/wrong/{file}"), starter)?;
        let course = self.before.review.draft();
        let known = course.and_then(|course| course.main().exercise(exercise));
        let mut checks = known.iter().flat_map(|it| &it.spec.gpu.checks);
        let output = checks.find(|check| matches!(check.rule, Rule::Output { .. }));
        let fails = quoted(output.map_or("output", |check| &check.id));
        let pairs = [
            pair("file", &file),
            format!("# {}\nfails = [{fails}]", self.words("fails-note")),
            pair("reason", &self.words("reason")),
        ];
        self.register(&format!("{folder}/exercise.toml"), "wrong", &file, &pairs)?;
        Ok(spot)
    }

    fn register(&mut self, path: &str, list: &str, name: &str, pairs: &[String]) -> Result<Spot> {
        if self
            .get(path)
            .is_ok_and(|text| lists::has(text, list, name))
        {
            return Err(invalid("id", "exists", name));
        }
        self.edit(path, |text| lists::add_table(text, list, pairs))
    }

    /// At the end of the lesson's last step.
    fn embed(&mut self, lesson: &str, line: &str) -> Result<Spot> {
        let path = format!("lessons/{lesson}/lesson.md");
        let text = insert_before(self.get(&path)?, &CLOSING, line);
        self.edit(&path, |_| Some(text))
    }

    fn document(&self, title: &str) -> String {
        let [summary, step, body] = ["summary", "step", "body"].map(|id| self.words(id));
        format!(
            "# {}\n\n{summary}\n\n## {step} {{#first-step}}\n\n{body}\n",
            markdown(title)
        )
    }
}

/// The exercise of a new course, less its wrong solution, which would not fit for long.
fn function_files() -> Vec<(String, String)> {
    let template = CourseFiles::template("any", "Any");
    let files = template.iter().filter_map(|(path, text)| {
        let (_, name) = path.strip_prefix("exercises/")?.split_once('/')?;
        let parts = text
            .split("\n\n")
            .filter(|part| !part.contains("[[wrong]]"));
        let text = parts.collect::<Vec<_>>().join("\n\n").trim_end().to_owned() + "\n";
        (name != "exercise.md" && !name.contains('/')).then(|| (name.to_owned(), text))
    });
    files.collect()
}

fn program_files() -> Vec<(String, String)> {
    let starter = PROGRAM
        .lines()
        .map(|line| match line.contains("DeviceToHost") {
            true => "    // TODO: download the array into `back`.\n".to_owned(),
            false => format!("{line}\n"),
        });
    let settings = include_str!("skeletons/program.toml");
    vec![
        ("exercise.toml".to_owned(), settings.to_owned()),
        ("solution.cu".to_owned(), PROGRAM.to_owned()),
        ("starter.cu".to_owned(), starter.collect()),
    ]
}

fn pair(key: &str, value: &str) -> String {
    format!("{key} = {}", quoted(value))
}

/// A title is plain text, whatever signs it has.
fn markdown(text: &str) -> String {
    let escaped = text.chars().flat_map(|character| {
        let is_special = "\\`*_[]<>#&~".contains(character);
        is_special.then_some('\\').into_iter().chain([character])
    });
    escaped.collect()
}

fn is_heading(line: &str, ids: &[&str]) -> bool {
    line.starts_with("## ") && ids.iter().any(|id| line.contains(id))
}

/// Before the first heading with one of these ids, or else at the end.
fn insert_before(text: &str, ids: &[&str], block: &str) -> String {
    let before = text
        .split_inclusive('\n')
        .take_while(|line| !is_heading(line, ids));
    let (head, tail) = text.split_at(before.map(str::len).sum());
    let gap = if tail.is_empty() { "" } else { "\n" };
    format!("{}\n\n{block}\n{gap}{tail}", head.trim_end())
}
