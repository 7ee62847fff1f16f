//! Matches a word in katakana with the English that it was borrowed from, by their consonants.
//! A course may write 占有率 where a learner writes オキュパンシー.

/// Consonants that Japanese does not tell apart share a letter.
const ROWS: [(&str, char); 12] = [
    ("カキクケコ", 'k'),
    ("ガギグゲゴ", 'g'),
    ("サシスセソザズゼゾ", 's'),
    ("ジ", 'g'),
    ("タチツテト", 't'),
    ("ダヂヅデド", 'd'),
    ("ナニヌネノン", 'n'),
    ("ハヒフヘホ", 'f'),
    ("バビブベボヴ", 'b'),
    ("パピプペポ", 'p'),
    ("マミムメモ", 'n'),
    ("ラリルレロ", 'r'),
];

pub(super) fn of_katakana(word: &[char]) -> String {
    let row = |kana: &char| ROWS.iter().find(|(row, _)| row.contains(*kana));
    squeezed(word.iter().filter_map(row).map(|(_, sound)| *sound))
}

/// `word` is in lower case.
pub(super) fn of_english(word: &str) -> String {
    let spellings = [
        ("tion", "son"),
        ("th", "s"),
        ("sh", "s"),
        ("che", "se"),
        ("ch", "t"),
        ("ph", "f"),
        ("gh", ""),
        ("x", "ks"),
    ];
    let word = (spellings.iter()).fold(word.to_owned(), |word, (from, to)| word.replace(from, to));
    let sounds = word.char_indices().filter_map(|(at, letter)| {
        let rest = &word[at + letter.len_utf8()..];
        Some(match letter {
            'c' if rest.starts_with(['e', 'i', 'y']) => 's',
            'c' | 'q' => 'k',
            // With no vowel sounded after it, an r only lengthens the one before.
            'r' if matches!(rest, "e" | "ed") => return None,
            'r' if !rest.starts_with(['a', 'e', 'i', 'o', 'u', 'y']) => return None,
            'l' => 'r',
            'm' => 'n',
            'v' => 'b',
            'h' => 'f',
            'j' => 'g',
            'z' => 's',
            'a' | 'e' | 'i' | 'o' | 'u' | 'w' | 'y' => return None,
            other => other,
        })
    });
    squeezed(sounds)
}

fn squeezed(sounds: impl Iterator<Item = char>) -> String {
    let mut sounds: Vec<_> = sounds.collect();
    sounds.dedup();
    String::from_iter(sounds)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loanword_sounds_like_its_original() {
        let sound = |word: &str| of_katakana(&word.chars().collect::<Vec<_>>());
        for (loan, original) in [
            ("ダイバージェンス", "divergence"),
            ("アロケーション", "allocation"),
            ("キャッシュ", "cache"),
            ("スループット", "throughput"),
        ] {
            assert_eq!(sound(loan), of_english(original), "{original}");
        }
        assert_ne!(sound("ストライド"), of_english("stream"));
    }
}
