//! Scores passages by BM25, and lessons by their best passages and by their text as a whole.

use std::collections::BTreeMap;

use super::index::{Counts, Document};
use super::query::{self, Term};
use super::{Coverage, Library, Passage, Ranking};

/// BM25's k1 and b.
const SATURATION: f64 = 1.6;
const LENGTH_EFFECT: f64 = 0.5;
/// What a lesson's best passages give to its score, and what its whole text does.
const BEST_PASSAGES: [f64; 3] = [1.0, 0.4, 0.2];
const WHOLE_LESSON: f64 = 6.0;
/// Added to a term's count, so that a word that occurs once does not decide for its lesson.
const SMOOTHING: f64 = 8.0;
/// A term that the courses use this often has half its weight: its match may be chance.
const CHANCE_COUNT: f64 = 1.5;
/// A page's step or a term yields to an equal step of the likeliest lesson.
const OUTSIDE_LESSONS: f64 = 0.85;
/// Shares of the best score, below which a lesson or a passage is not worth naming.
const NEAR_LESSON: f64 = 0.25;
const NEAR_PASSAGE: f64 = 0.35;
const MAX_PASSAGES: usize = 8;

/// A document or a lesson, with its course's place in the library.
type Key<T> = (usize, T);

#[derive(Clone, Copy, Default)]
struct Tally {
    score: f64,
    /// The weight of the question's telling terms that it has.
    found: f64,
}

/// Only what the reader may read is counted, so nothing else has a bearing on the result.
struct Scores<'a> {
    counts: Vec<&'a Counts>,
    documents: BTreeMap<Key<usize>, Tally>,
    lessons: BTreeMap<Key<&'a str>, f64>,
    /// The weight of the question's telling terms, and of those that no course has.
    asked: f64,
    unknown: f64,
    /// Grows with how often the courses use them.
    familiar: f64,
}

impl<'a> Scores<'a> {
    fn of(library: &Library<'a>, question: &str) -> Self {
        let mut scores = Self {
            counts: library.shelves.iter().map(|it| it.counts()).collect(),
            documents: BTreeMap::new(),
            lessons: BTreeMap::new(),
            asked: 0.0,
            unknown: 0.0,
            familiar: 0.0,
        };
        let (mut total, mut total_length) = (0.0, 0.0);
        let mut lesson_lengths: BTreeMap<Key<&str>, f64> = BTreeMap::new();
        for (number, shelf) in library.shelves.iter().enumerate() {
            for document in &shelf.counts().documents {
                let lesson = document.lesson.as_deref();
                if shelf.has(lesson) {
                    total += 1.0;
                    total_length += document.length;
                    *lesson_lengths
                        .entry((number, lesson.unwrap_or_default()))
                        .or_default() += document.length;
                }
            }
        }
        for Term {
            text,
            weight,
            telling,
        } in query::terms(question, &scores.counts)
        {
            let postings = scores.postings(library, &text);
            let having = postings.len() as f64;
            let rarity = (1.0 + (total - having + 0.5) / (having + 0.5)).ln();
            let told = if telling { weight } else { 0.0 };
            scores.asked += told;
            scores.unknown += if postings.is_empty() { told } else { 0.0 };
            let everywhere: f64 = postings.iter().map(|(_, count)| count).sum();
            // One ideograph is common in any text.
            if text.chars().nth(1).is_some() {
                scores.familiar += told * everywhere.ln_1p();
            }
            let weight = weight * everywhere / (everywhere + CHANCE_COUNT);
            let mut by_lesson: BTreeMap<Key<&str>, f64> = BTreeMap::new();
            for &(key, count) in &postings {
                let document = scores.document(key);
                let length = document.length * total / total_length;
                let damping = SATURATION * (1.0 - LENGTH_EFFECT + LENGTH_EFFECT * length);
                let tally = scores.documents.entry(key).or_default();
                tally.score += weight * rarity * count * (SATURATION + 1.0) / (count + damping);
                tally.found += told;
                if let Some(lesson) = &document.lesson {
                    *by_lesson.entry((key.0, lesson)).or_default() += count;
                }
            }
            // How much likelier the term is in a lesson than in the courses at large.
            for (key, count) in by_lesson {
                let expected = (everywhere + SMOOTHING) * lesson_lengths[&key] / total_length;
                *scores.lessons.entry(key).or_default() += weight * (count / expected).ln_1p();
            }
        }
        scores
    }

    fn document(&self, (shelf, number): Key<usize>) -> &'a Document {
        &self.counts[shelf].documents[number]
    }

    fn lesson_of(&self, key: Key<usize>) -> Option<Key<&'a str>> {
        Some((key.0, self.document(key).lesson.as_deref()?))
    }

    fn postings(&self, library: &Library<'_>, term: &str) -> Vec<(Key<usize>, f64)> {
        let all = self.counts.iter().enumerate().flat_map(|(shelf, counts)| {
            let own = counts.postings.get(term).into_iter().flatten();
            own.map(move |(number, count)| ((shelf, *number), *count))
        });
        all.filter(|(key, _)| library.shelves[key.0].has(self.document(*key).lesson.as_deref()))
            .collect()
    }

    /// Words that one passage has together, and that the courses use often, speak for the
    /// question, and unknown ones against. A long question tells its story too, so it needs a
    /// smaller share of the former than a short one.
    fn coverage(&self) -> Coverage {
        let together = self.documents.values().map(|it| it.found);
        let evidence = together.fold(0.0, f64::max) + 0.1 * self.familiar - 0.5 * self.unknown;
        match evidence / self.asked.sqrt().max(f64::MIN_POSITIVE) {
            strength if strength >= 1.0 => Coverage::Covered,
            strength if strength >= 0.55 => Coverage::Doubtful,
            _ => Coverage::Uncovered,
        }
    }
}

fn best_first<T>(scored: impl Iterator<Item = (T, f64)>) -> Vec<(T, f64)> {
    let mut scored: Vec<_> = scored.collect();
    scored.sort_by(|a, b| b.1.total_cmp(&a.1));
    scored
}

fn near<T>(ranked: &[(T, f64)], share: f64) -> impl Iterator<Item = &T> {
    let near = (ranked.iter()).take_while(move |(_, score)| *score >= ranked[0].1 * share);
    near.map(|(key, _)| key)
}

pub(super) fn rank<'a>(library: &Library<'a>, question: &str) -> Ranking<'a> {
    let scores = Scores::of(library, question);
    let documents = best_first(scores.documents.iter().map(|(key, it)| (*key, it.score)));
    let lessons = best_first(scores.lessons.iter().map(|(&lesson, whole)| {
        let own = (documents.iter()).filter(|(key, _)| scores.lesson_of(*key) == Some(lesson));
        let best: f64 = own.zip(BEST_PASSAGES).map(|(it, share)| it.1 * share).sum();
        let preference = library.preference(lesson.0, Some(lesson.1));
        (lesson, (best + WHOLE_LESSON * whole) * preference)
    }));
    // A passage gains from standing in a lesson that is about the question.
    let documents = best_first(documents.into_iter().filter_map(|(key, score)| {
        let spot = scores.document(key).spot.as_ref()?;
        let lesson = lessons
            .iter()
            .find(|it| Some(it.0) == scores.lesson_of(key));
        let standing = match lesson {
            Some((_, score)) => (score / lessons[0].1).sqrt(),
            None => OUTSIDE_LESSONS * library.preference(key.0, None),
        };
        Some(((key, spot), score * standing))
    }));

    let (course, language) = (
        |shelf: usize| library.shelves[shelf].course,
        &library.language,
    );
    let of_lessons = near(&lessons, NEAR_LESSON).filter_map(|lesson| {
        let own =
            (documents.iter()).filter(|((key, _), _)| scores.lesson_of(*key) == Some(*lesson));
        let mut own =
            own.filter_map(|((_, spot), _)| Passage::at(course(lesson.0), language, spot));
        own.next()
            .or_else(|| Passage::opening(course(lesson.0), language, lesson.1))
    });
    let passages = near(&documents, NEAR_PASSAGE)
        .filter_map(|(key, spot)| Passage::at(course(key.0), language, spot));
    Ranking {
        coverage: scores.coverage(),
        lessons: of_lessons.take(2).collect(),
        passages: passages.take(MAX_PASSAGES).collect(),
    }
}
