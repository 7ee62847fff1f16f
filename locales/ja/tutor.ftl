# The tutor.

## How questions are read. Nothing here is shown, and every language's lists apply to every question.

# Words in kanji that only ask. Hiragana counts as grammar without being listed.
tutor-function-words =
    何 何故 私 僕 俺 自分 教 下 方法 意味 理由 説明 質問 分 思 言 聞 知 願 事 方 仕方 大丈夫 本当 全然 結局 一体 詳 良 悪 出来 場合 使 見 出 的 中 時 今 感 気

# Phrases that show what is asked for. The longest is taken first.
tutor-cue-hint = ヒント, ひんと, 手がかり, 手掛かり
tutor-cue-solution = 答え, こたえ, 解答, 回答, 正解, 模範, 解いて, 書いて
tutor-cue-stuck = 助けて, たすけて, 詰まっ, つまっ, 詰んだ, お手上げ, 始め, どうすれば, どうしたら, 何をすれば
tutor-cue-faults =
    間違, まちが, 失敗, エラー, バグ, 落ち, クラッシュ, 動かな, 動きませ, うごかな, 通らな, 通りませ, 合わな, 合いませ, 合格, 不正解
    おかしい, だめ, ダメ, 悪い, 問題, 原因, 直し, 直せ, 直す, うまくいか, コンパイル, 指摘, 実行結果, この実行, 見て
tutor-cue-time = 遅, おそい, 速く, 早く, 高速化, 時間はどこ, 時間がかか, 最適化, 性能
tutor-cue-why = なぜ, 何故, なんで, どうして, どういう, 意味, 理由, 説明, わから, 分から, わかりま, 分かりま, わかんな
tutor-cue-more = 詳しく, くわしく, もっと, 続き, 具体的, 例えば, どうやって
tutor-cue-next = 次, つぎ, 他, ほか, 別の, もう一つ, もう一個, もうひとつ
tutor-cue-recap = まとめ, 要約, 要点, ポイント
# The question is about the learner's own program.
tutor-cue-own = 私, 僕, 自分, この, これ, ここ, さっき
# Words that name no subject beside one of the above.
tutor-cue-filler = コード, プログラム, 演習, 課題, レッスン, 全部, 見せ, 欲し, 少し, コメント, 実行

## What a model is told, and what is looked up for each part of a run's time.

tutor-answer-in = 日本語で答えてください。
tutor-reading-upload = アップロード コピー 遅い 転送律速
tutor-reading-download = ダウンロード コピー 遅い 転送律速
tutor-reading-kernels = カーネル メモリ律速 演算律速
tutor-reading-other-copies = デバイスからデバイスへのコピー
tutor-reading-allocation = ループの前に確保する
tutor-reading-idle = ホストが待つと GPU が空く

## The panel

tutor-title = チューター
tutor-open = チューターに質問
tutor-ask-about = これをチューターに聞く
tutor-intro-lesson = このレッスンや、いま実行したサンプルについて、自分の言葉で質問してください。
tutor-intro-exercise = あなたのコードと直前の実行を見て答えます。誤りの場所や時間の内訳、ヒントを聞いてください。
tutor-kept = この会話は消去するまで保存されます。講師には見えませんが、ヒントは開いたものとして記録されます。
tutor-privacy-none = AI モデルは使わず、サイトの外には何も送りません。
tutor-privacy-guest = ゲストには AI モデルを使いません。モデルの回答を使うにはログインしてください。
tutor-privacy-model = 質問、コード、直前の実行は、{ $host ->
    [here] このサーバー上の
   *[other] { $host } の
} AI モデル { $model } に送られます。
tutor-conversation = 会話
tutor-suggestions = 質問の候補
tutor-your-question = 質問を入力
tutor-you = あなたの質問：
tutor-comment-on-runs = 実行のたびにコメントする
tutor-clear = 会話を消去
tutor-script-send = 送信
tutor-script-stop = 停止
tutor-script-close = チューターを閉じる
tutor-script-thinking = 回答を準備しています…
tutor-script-writing = AI モデルが書いています。誤りを含むことがあります。
tutor-script-stopped = 停止しました。
tutor-script-lost = 回答の途中で接続が切れました。質問は残してあります。
tutor-script-left = 今日の残りは { $count } 回です。
tutor-script-cleared = 会話を消去しました。
tutor-script-clear-sure = 本当に消去しますか？
tutor-script-commented = チューターが実行にコメントしました。
tutor-script-about = この指摘を説明して：{ $title }

## Suggested questions

tutor-ask-hint = ヒントをください
tutor-ask-another-hint = 次のヒント
tutor-ask-faults = どこが間違っていますか？
tutor-ask-run = この実行にコメントして
tutor-ask-time = 時間はどこにかかっていますか？
tutor-ask-why = なぜ？
tutor-ask-more = もっと詳しく
tutor-ask-next-finding = 次の指摘
tutor-ask-recap = このレッスンの要点は？

## Refusals

api-tutor-off = このコースでは、講師がチューターを無効にしています。
tutor-bad-question = 質問は 1 文字以上 { $limit } 文字以下で入力してください。
tutor-other-run = その実行は別の演習のものです。
tutor-no-such-finding = この実行に、その番号の指摘はありません。番号は 0 から数えます。

## What kind of answer it is

tutor-by-course = AI モデルを使わず、コースの内容と実行結果から組み立てた回答です。
tutor-by-model = AI モデル { $model } が書いた回答です。誤りを含むことがあるので、レッスンで確かめてください。
tutor-sources = 関連するステップ
tutor-cut = 長さの上限に達したため、回答はここで終わっています。
tutor-stopped = この回答は途中で停止しました。
tutor-fallback-sign-in = AI モデルはログインした方だけが使えるため、コースの内容から答えます。
tutor-fallback-allowance = 今日の AI モデルの回数を使い切ったため、コースの内容から答えます。回数は UTC の 0 時（日本時間の 9 時）に戻ります。
tutor-fallback-site-allowance = サイト全体で今日の AI モデルの回数を使い切ったため、コースの内容から答えます。回数は UTC の 0 時（日本時間の 9 時）に戻ります。
tutor-fallback-busy = AI モデルが混み合っているため、コースの内容から答えます。残り回数は減りません。
tutor-fallback-timed-out = AI モデルが時間内に答えなかったため、コースの内容から答えます。残り回数は減りません。
tutor-fallback-declined = AI モデルが回答を断ったため、コースの内容から答えます。残り回数は減りません。
tutor-fallback-failed = AI モデルで問題が起きたため、コースの内容から答えます。残り回数は減りません。

## Passages

tutor-pleasantry = 用語、関数名、症状を書いていただければ、コースの該当箇所を探します。実行した後なら、指摘や時間の内訳も説明できます。
tutor-uncovered = 探した限り、「{ $course }」ではこの内容を扱っていません。扱っているはずなら、関数名やエラーの文言で聞いてみてください。
tutor-doubtful = コースで扱っている内容かどうか、はっきりしません。いちばん近い箇所はこちらです。
tutor-no-more = これについて見つかるのは以上です。分かりにくい言葉を 1 つ選んで聞いてみてください。
tutor-name-the-part = どこが分かりにくいですか？書いていただければ、該当するステップを探します。
tutor-also-in-course = ご質問について、コースにはこう書かれています。

## Hints

tutor-hint = ヒント { $number } / { $all }：{ $title }
tutor-hints-elsewhere = ヒントは演習ごとにあります。演習を開いて、そこで聞いてください。ここでは、分かりにくい点を書いていただければ該当するステップを探します。
tutor-no-more-hints = { $count ->
    [0] この演習にヒントはありません。
   *[other] この演習のヒントはすべて開いています。
}
tutor-hint-first = 解答はお伝えしません。まずこのヒントを試してください。
tutor-no-quiz-answers = クイズや演習の答えはお伝えしません。何についての問題かを書いていただければ、説明しているステップを探します。
tutor-solution-on-page = 模範解答は、演習ページの結果の下で見られます。
tutor-solution-by-giving-up = 解答はお伝えしません。ヒントも残っていません。どうしても見たい場合は、演習ページの「あきらめて模範解答を見る」を使えます。
tutor-solution-hidden = 解答はお伝えしません。この模範解答は、いまはクラスの設定で非公開になっています。

## The last run

tutor-no-run = ここにはまだ、見られる実行がありません。途中のコードでもよいので実行してから、もう一度聞いてください。
tutor-run-of = 「{ $title }」の直前の実行について答えます。
tutor-code-changed = この実行の後でコードが変わっています。いまも当てはまるかは、もう一度実行して確かめてください。
tutor-status-ran = プログラムは最後まで実行されました。
tutor-status-passed = この実行はすべてのチェックに合格しています。
tutor-status-failed = この実行はまだ合格していません。
tutor-status-compile-error = コンパイルできません。後のメッセージは最初の誤りの影響であることが多いので、最初のものから直しましょう。
tutor-status-crashed = この実行はクラッシュしました。
tutor-status-over-limit = この実行は上限に達して停止しました。
tutor-status-unsupported = 本物の GPU が必要です。コードの誤りではありません。
tutor-status-platform-error = この実行はサイト側の問題で失敗しました。コードの良し悪しとは関係ありません。
tutor-mended = 前進です。前回の「{ $title }」はなくなりました。
tutor-failed-check = チェック「{ $title }」が不合格です。{ $message }
tutor-inspection-pending = まだ検査中なので、指摘が増えることがあります。
tutor-submit-it = 提出すると、解いたものとして記録されます。
tutor-line = { $line } 行
tutor-no-such-line = 直前に実行したコードに { $line } 行目はありません。
tutor-line-is-clear = 直前の実行では、{ $line } 行目への指摘はありません。
tutor-no-more-findings = この実行の指摘は以上です。
tutor-in-your-run = 直前の実行でも、これが指摘されています。

## Its time

tutor-part-source = { $source ->
    [measured] 実測値
   *[modelled] モデル値
}
tutor-no-timeline = この実行は GPU で何も処理していないため、タイムラインがありません。
tutor-time-total = 全体で { $total }（{ tutor-part-source }）かかりました。最も大きいのは{ $activity ->
    [upload] アップロード
    [download] ダウンロード
    [kernels] カーネル
    [other-copies] バスを通らないコピーと memset
    [allocation] メモリの確保と解放
   *[idle] ホストを GPU が待っている時間
}で、{ $share } を占めます。
tutor-time-copies = { $count } 回のコピーで { $bytes } を転送しています。
tutor-time-limit = 速度は{ $bound ->
    [link] バスの上限
    [device-memory] デバイスメモリの上限
   *[arithmetic] 演算のピーク性能
}の { $share } です。
tutor-time-busiest = GPU を最も長く使っているのは { $line } 行目で、{ $time } です。
tutor-time-overlap = 一部の処理はオーバーラップしています。
tutor-time-no-overlap = ストリームを使っていますが、何もオーバーラップしていません。
tutor-time-what-if = 「{ $changes }」で再生すると、モデル値は { $before } から { $after } に縮みます。
tutor-time-of-line = この行は GPU の処理を { $count } 回開始し、{ $time }（{ tutor-part-source }）かかっています。
tutor-time-changed = 時間は前回の { $before } から { $after }（{ tutor-part-source }）になりました。
tutor-right-before-fast = この実行にはエラーもあります。時間を縮める前に、そちらを直しましょう。
