## Scores

grades-question = 問 { $number }
grades-item-in-lesson = { $lesson }：{ $item }
grades-item = 問題・演習
grades-total = 合計
grades-points = 得点
grades-points-of = { $total } 点中 { $count } 点
grades-attempts = 提出
grades-left = 残り { $count } 回
grades-attempts-left = 残り { $count } 回
grades-own = あなたの得点
grades-to-class = クラスに戻る
grades-due = 期限 { $time }
grades-due-extended = 期限 { $time }（延長）
grades-no-due = 期限なし
grades-mark-overridden = 講師が設定
grades-mark-late = 遅延
grades-mark-after-solution = 模範解答の閲覧後
grades-mark-beyond-limit = 回数制限を超過
grades-mark-regraded = 再採点済み
grades-mark-waiting = 採点待ち
grades-mark-emulated = エミュレータで採点
grades-sign-overridden = 設
grades-sign-late = 遅
grades-sign-after-solution = 解
grades-sign-beyond-limit = 超
grades-sign-regraded = 再
grades-sign-waiting = 待
grades-forfeited = あきらめた後の提出のため 0 点
grades-days-late =
    { $days } 日遅れ{ $percent ->
        [0] {""}
       *[other] ：−{ $percent }%
    }
grades-rules = 得点の数え方
grades-rule-best = 最も得点の高い提出を採用し、採点された時刻ではなく提出した時刻で判定します。後の提出で得点が下がることはなく、ヒントを見ても減点されません。
grades-rule-late =
    { $percent ->
        [0] 期限後の提出には印が付きますが、減点はありません。
       *[other] 期限後の提出は、1 日（端数は切り上げ）ごとに配点の { $percent }% を減点します。
    }
grades-rule-exercise-limit = 各演習の提出は { $limit } 回までです。実行は何回でもできます。
grades-rule-question-limit = 各問題の解答は { $limit } 回までです。
grades-rule-fault = システム側の障害で採点できなかった提出と、取り消した提出は回数に数えません。
grades-rule-prediction = 予想問題は、予想が外れても、予想した時点で得点になります。
grades-rule-solution = あきらめて模範解答を開いた後の提出は 0 点です。
grades-rule-override = 講師が設定した得点は、これらすべてに優先します。
grades-rule-zone = 時刻のタイムゾーンは { $zone } です。

## The gradebook

grades-book = 成績表
grades-name = 氏名
grades-student-id = 学籍番号
grades-email = メールアドレス
grades-notes = 備考
grades-average = クラス平均
grades-lessons = レッスン
grades-all-lessons = すべてのレッスン
grades-sort-by = { $title }で並べ替える
grades-find = 探す
grades-find-label = 氏名・メール・学籍番号
grades-none-found = 該当する学習者はいません。
grades-shown = { $total } 人中 { $count } 人を表示
grades-full = 満点
grades-little = 半分未満
grades-untried = 未提出
grades-some-emulated = エミュレータで採点された合格を含みます。エミュレータの時間はモデル値です。該当する提出は各学習者のページで確認できます。
grades-no-lessons = 課題にしたレッスンがまだないため、採点するものはありません。
grades-assign = レッスンを課題にする
grades-unreleased = 未公開の課題が { $count } 件あります。公開されると得点の対象になります。
grades-no-learners = 参加した学習者はまだいません。
grades-export = エクスポート
grades-export-items = 問題・演習ごとの列を含める
grades-export-plain = 学籍番号をそのまま出力する（他のシステムへの取り込み用）
grades-export-hint = 通常は、表計算ソフトで先頭の 0 が消えないよう、00123 を '00123 のように出力します。
grades-export-download = CSV をダウンロード
grades-csv-column = { $title }（{ $points } 点満点）

## Attempts

grades-attempt = { $number } 回目の提出
grades-submission = 提出
grades-run = 実行（未提出）
grades-when = 日時
grades-result = 結果
grades-counts = 採用
grades-void = 回数に数えません
grades-right = 正解
grades-wrong = 不正解
grades-status-ran = 終了
grades-status-passed = 合格
grades-status-failed = 不合格
grades-status-compile-error = コンパイルエラー
grades-status-crashed = 異常終了
grades-status-over-limit = 制限により停止
grades-status-unsupported = GPU が必要
grades-status-platform-error = システム側の障害
grades-status-cancelled = 取り消し
grades-status-waiting = 待機中
grades-no-attempts = 提出はまだありません。
grades-no-report = 待機中か取り消されたため、レポートはありません。
grades-gave-up = { $time } にあきらめて模範解答を開きました。
grades-open-item = コースで開く
grades-other-learners = ほかの学習者
grades-diff = 前回からの変更
grades-diff-same = コードは前回と同じです。
grades-diff-cut = 変更のうち最初の { $limit } 行だけを表示しています。

## Comments and overrides

grades-comments = コメント
grades-comment = 学習者へのコメント
grades-comment-on = 学習者へのコメント（{ $attempt }）
grades-comment-line = 行（任意）
grades-comment-send = コメントを送る
grades-comment-delete = 削除
grades-comment-new = 新着
grades-comment-unread = 未読
grades-former-staff = 削除されたアカウント
grades-unread = 提出物に新しいコメントが { $count } 件あります
grades-override = 得点を手動で設定する
grades-override-points = 得点（0〜{ $limit }）
grades-override-why = 理由（学習者にも表示されます）
grades-override-save = 得点を設定
grades-override-undo = 手動設定を取り消す
grades-override-reason = 理由：{ $reason }
grades-overridden-from = 講師が得点を { $points } に設定しました。提出だけによる得点は { $earned } です。
grades-bad-points = 得点は 0 から { $limit } まで、小数第 2 位までで入力してください。
grades-bad-reason = 理由を 1〜{ $limit } 文字で入力してください。
grades-bad-comment = コメントを 1〜{ $limit } 文字で入力してください。
grades-bad-line = このコードは { $limit } 行です。その範囲の行を指定するか、空欄にしてください。
grades-too-many-comments = コメントがすでに { $limit } 件あります。先にどれかを削除してください。

## Mistakes

grades-mistakes = クラスがつまずいている点
grades-mistakes-text = 実行・提出・クイズの解答から集計しています。同じ間違いを何度しても 1 人と数えます。各項目を開くと例が見られます。
grades-no-mistakes = ここではまだ誰も間違えていません。
grades-headlines = 最も多くの学習者がつまずいている点
grades-learners-of = { $total } 人中 { $count } 人
grades-stuck = { $count } 人が未解決
grades-right-of = 取り組んだ { $total } 人中 { $count } 人が正解済み
grades-near-of = 予想した { $total } 人中 { $count } 人が近い値
grades-sort-check = チェック不合格
grades-sort-chose = 選んだ誤答
grades-sort-missed = 選び漏れ
grades-sort-misplaced = 順番が早すぎる
grades-sort-foreseen = 想定された誤り
grades-sort-multiple = 解答
grades-sort-predicted = 予想
grades-mistake-times = 正答の約 { $times } 倍
grades-mistake-other = その他の値
grades-mistake-high = 大きすぎる
grades-mistake-low = 小さすぎる

## Regrading

grades-regrade = 再採点
grades-regrade-title = 修正後の再採点
grades-regrade-text = 先に修正を公開してください。クラスの提出を学習者の実行より低い優先度で実行し直すか、解答を新しい正答で採点し直します。変わる得点をすべて確認でき、適用するまでは何も変わりません。
grades-regrade-choose = 選んでください
grades-regrade-start = 再採点を開始
grades-regrade-instructors = 再採点の開始と適用は講師だけが行えます。
grades-regrade-prediction = 予想問題は予想した時点で得点になるため、再採点はできません。
grades-regrade-state = 状態
grades-state-running = 実行中
grades-state-ready = 確認待ち
grades-state-applied = 適用済み
grades-state-discarded = 破棄済み
grades-regrade-progress = { $total } 件中 { $count } 件を再採点しました
grades-regrade-running = このページを離れても続きます。
grades-regrade-refresh = 更新
grades-regrade-no-worker = このクラスを採点できるワーカーがありません。ワーカーが接続されるまで待機します。
grades-regrade-ready = { $count } 件を再採点しました。得点はまだ変わっていません。
grades-regrade-faults = { $count } 件は再採点できなかったため、元の判定のままです。システム側の障害、GPU が必要なプログラム、または現在の問題に合わない解答が原因です。
grades-regrade-outdated = この再採点の開始後に、コースの別のバージョンが公開されました。そのバージョンで採点するには、破棄してやり直してください。
grades-regrade-orphan = クラスの公開済みの課題から外れたため、この再採点は適用できません。
grades-regrade-no-change = 変わる得点はありません。
grades-regrade-would = 上がる得点は { $raised } 件、下がる得点は { $lowered } 件です。
grades-regrade-now = 現在
grades-regrade-after = 適用後
grades-regrade-up = 上がる
grades-regrade-down = 下がる
grades-regrade-overridden = 手動で設定した得点が引き続き優先されます。
grades-regrade-lowering = 合格と伝えられた提出のうち、不合格になるものがあります。
grades-regrade-raise-only = 上がる得点だけを反映する（合格は合格のまま）
grades-regrade-lower-too = 下がる得点も反映する（{ $count } 件）
grades-regrade-apply = 適用
grades-regrade-discard = 破棄
grades-regrade-cancel = 再採点を中止
grades-regrade-changed = 上がった得点は { $raised } 件、下がった得点は { $lowered } 件です。
grades-regrade-log = 個々の変更をログで見る
grades-regrade-discarded = 得点は変更されませんでした。
grades-regraded-passed = 再採点で合格
grades-regraded-failed = 再採点で不合格
grades-regrade-exists = 再採点で判定が変わりました。これは元のレポートです。
grades-regrade-shown = これは再採点のレポートです。
grades-see-regrade = 再採点のレポートを見る
grades-see-original = 元のレポートを見る

## The audit log

audit-score-overridden = { $item } の得点を { $from } から { $to } に設定しました：{ $reason }
audit-override-undone = { $item } の手動設定を取り消し、得点が { $from } から { $to } になりました
audit-regrade-started = { $item } の再採点を開始しました
audit-regrade-discarded = { $item } の再採点を破棄しました
audit-regrade-applied = { $item } の再採点を適用しました。上がった得点は { $raised } 件、下がった得点は { $lowered } 件です
audit-score-regraded = 再採点により { $item } の得点が { $from } から { $to } になりました
