# The tutor.

## How questions are read. Nothing here is shown, and every language's lists apply to every question.

# Words in kanji that only ask. Hiragana counts as grammar without being listed.
tutor-function-words =
    何 何故 私 僕 俺 自分 教 下 方法 意味 理由 説明 質問 分 思 言 聞 知 願 事 方 仕方 大丈夫 本当 全然 結局 一体 詳 良 悪 出来 場合 使 見 出 的 中 時 今 感 気
