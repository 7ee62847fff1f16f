## The frame

site-skip = 本文へ移動
site-nav = サイト
site-nav-courses = コース
site-nav-playground = プレイグラウンド
site-nav-lab = ラボ
site-language = 言語
site-language-name = 日本語
site-theme = テーマ
site-theme-system = システムに合わせる
site-theme-light = ライト
site-theme-dark = ダーク
site-footer = CUDA Academy はオープンソースです（MIT または Apache 2.0 ライセンス）。日本語はモデルによる翻訳です。
site-trademark = CUDA は NVIDIA の商標です。本サイトは同社とは関係ありません。
site-minutes = { $minutes } 分
site-hours = { $hours } 時間
site-hours-minutes = { $hours } 時間 { $minutes } 分
site-about = 約 { $time }
site-share = { $count } / { $total }
site-next = 次へ
site-previous = 前へ
site-done = 完了
site-untranslated = このページはまだ日本語に翻訳されていないため、原文で表示しています。
site-untranslated-short = 未翻訳
site-guest-note = ゲストの進捗は、このブラウザーでのみ有効です。
site-guest-sign-up = 登録すると、どの端末でも引き継げます。

## The home page

site-home-title = 測りながら学ぶ CUDA
site-home-heading = GPU プログラムの時間は、どこで使われているのか。
site-home-lead = 短いレッスンで、ホストコードも含めた本物の CUDA を書きます。コピーもカーネルもすべて記録して図に描き、プログラムの実際の動きを採点します。
site-home-start = 最初のレッスンを始める
site-home-playground = プレイグラウンドを開く
site-home-needs = 必要なのは C の基礎だけ。手元の GPU もインストールも要りません。
site-sketch-description = 2 つのタイムライン。上ではアップロード、カーネル、ダウンロードが順に実行されます。下では 4 つのチャンクに分けて重ね合わせ、ずっと早く終わります。
site-sketch-serial = このコードのまま：1 つずつ順番に
site-sketch-overlapped = 同じ処理をオーバーラップ
site-sketch-upload = アップロード
site-sketch-kernel = カーネル
site-sketch-download = ダウンロード
site-sketch-saved = 短縮できた時間
site-sketch-caption = よくある意外な結果の模式図。カーネルよりもコピーに時間がかかります。
site-resume = 前回の続き
site-no-courses = 公開されているコースはまだありません。プレイグラウンドは利用できます。
site-method = 学び方
site-method-predict = 予想する
site-method-text-predict = 短いステップをいくつか読んだら、数字で予想します。外れた予想ほど記憶に残ります。
site-method-run = 実行して見る
site-method-text-run = コードは nvcc でビルドされ、タイムラインとして描かれます。時間は GPU での実測値です。GPU がない場合はモデル値となり、その旨を明示します。
site-method-graded = 改善する
site-method-text-graded = 答えが合うのは出発点にすぎません。演習では、転送したバイト数、コピーの回数、オーバーラップの度合いも確かめます。

## A course

site-course = コース
site-course-open = コースを見る
site-all-courses = コース一覧
site-count-lessons = レッスン { $count } 本
site-count-exercises = 演習 { $count } 問
site-count-questions = クイズ { $count } 問
site-optional = 任意
site-progress = 進捗
site-percent-done = { $percent }% 完了
site-time-left = 残り約 { $time }
site-tally-lessons = 修了したレッスン
site-tally-steps = 読んだステップ
site-tally-questions = 解答済みのクイズ
site-tally-exercises = 合格した演習
site-part-steps = ステップ
site-part-questions = クイズ
site-part-exercises = 演習
site-task-new = 未着手
site-task-started = 取り組み中
site-task-given-up = 解答を閲覧済み
site-task-solved = 合格
site-start = コースを始める
site-continue = 続きから
site-completed = コース修了
site-well-done = すべてのクイズに答え、すべての演習に合格しました。お疲れさまでした。
site-well-done-named = すべてのクイズに答え、すべての演習に合格しました。{ $name } さん、お疲れさまでした。
site-own-program = 自分のプログラムで試す
site-learned = 身についたこと
site-unfinished = まだ修了していません
site-unfinished-text = クイズに答え、演習に合格すると修了です。残りは約 { $time }の見込みです。
site-left = 残っているもの

## A lesson

site-lesson-place = レッスン { $count } / { $total }
site-lesson-done = レッスン { $number }（修了）
site-reading-time = 読む目安 { $time }
site-outline = 目次
site-mark-read = 既読にして次へ
site-example-open = プレイグラウンドで開く
site-example-faulty = わざと誤りを含む例
site-lab-open = ラボを開く
site-exercises-intro = 今度は自分でコードを書きます。演習は、実行したプログラムの実際の動きで採点されます。
site-recap = まとめ
site-common-questions = よくある質問
site-further-reading = 参考資料
site-pager = 前後のページ
site-previous-lesson = 前のレッスン
site-next-lesson = 次のレッスン
site-finish = コースを修了する

## A quiz

site-quiz = クイズ
site-quiz-intro = 間違えても大丈夫です。理由を読んで、もう一度挑戦できます。
site-quiz-score = { $total } 問中 { $count } 問完了
site-question-place = 問 { $count } / { $total }
site-choose-several = 当てはまるものをすべて選んでください。
site-choice-right = 正しい選択肢です。
site-choice-wrong = 誤りです。
site-order-hint = 各項目に 1 から順番を付けてください。
site-order-place = 「{ $item }」の順番
site-your-answer = あなたの答え
site-your-prediction = あなたの予想
site-unit-hint = 単位を省くと { $unit } とみなします。別の単位も書けます。
site-read-as = 答えは { $amount } と読み取りました。
site-check = 答え合わせ
site-verdict-right = 正解
site-verdict-wrong = 不正解
site-verdict-close = 予想的中
site-verdict-surprise = 予想とは違う結果でした
site-try-again = 選択肢の下の説明を読んで、選び直してみましょう。
site-predict-program = プログラム
site-predict-hint = 予想は 1 回だけで、実行の前に確定します。
site-predict-run = 予想を確定して実行
site-predict-again = もう一度実行
site-predict-sign-in = ログインして実行
site-predict-look = 結果を確認する
site-measured = 実行結果（実測値）
site-modelled = 実行結果（モデル値）
site-emulator = エミュレーターで実行
site-run-no-worker = 予想は保存しました。現在は稼働中のワーカーがないため、接続され次第実行します。
site-run-queued = 予想は保存しました。実行待ちの { $place } 番目です。
site-run-compiling = コンパイルしています…
site-run-running = 実行しています…

## For the lesson's script, which cannot choose plural forms

site-script-order-hint = ドラッグするか、矢印ボタンで並べ替えてください。
site-script-move-up = 上へ移動：{ $item }
site-script-move-down = 下へ移動：{ $item }
site-script-moved = { $item }：{ $total } 個中 { $place } 番目
site-script-glossary = 用語集を開く
site-script-unsent = サーバーに答えを送れませんでした。入力はそのまま残っています。少し待ってからもう一度お試しください。

## Search

site-search = 検索
site-search-label = レッスンを検索
site-search-intro = レッスン、演習、用語集を、すべての言語から検索します。
site-search-count = { $count } 件
site-search-best = 上位 { $count } 件
site-search-none = 「{ $query }」は見つかりませんでした。語を減らすか短くして試すか、用語集をご覧ください。
site-search-other-language = 他の言語で一致

## Signing in

site-sign-in = ログイン
site-sign-up = 新規登録
site-sign-out = ログアウト
site-name = 名前
site-email = メールアドレス
site-password = パスワード
site-password-hint = { $count } 文字以上。
site-have-account = アカウントをお持ちの方は
site-no-account = はじめての方は
site-gate-title-sign-in = ログイン
site-gate-title-sign-up = アカウントの作成
site-gate-title-setup = サイトの初期設定
site-gate-lead-sign-in = 前回のステップや下書きの続きから再開できます。
site-gate-lead-sign-up = アカウントがあれば、進捗、解答、下書きをどの端末でも引き継げます。
site-gate-lead-setup = このリンクは 1 回だけ使えます。最初の管理者を作成します。管理者は他のユーザーにロールを割り当てられます。
site-gate-button-sign-in = ログイン
site-gate-button-sign-up = 登録する
site-gate-button-setup = 管理者を作成
site-gate-closed-sign-up = このサイトでは新規登録を受け付けていません。アカウントについては運営者にお問い合わせください。
site-gate-closed-setup = このリンクは使用済みか、すでに無効です。管理者がいない間は、サーバーを起動するたびに新しいリンクが表示されます。
site-gate-guest-work = ゲストとして進めた内容は、そのまま引き継がれます。

## The account

site-account = アカウント
site-profile = プロフィール
site-profile-text = 講師とこのサイトの管理者に表示されます。
site-name-save = 名前を保存
site-name-saved = 名前を保存しました。
site-password-text = 変更すると、他の端末からはログアウトされます。
site-password-current = 現在のパスワード
site-password-new = 新しいパスワード
site-password-change = パスワードを変更
site-password-saved = パスワードを変更しました。
site-tokens = API トークン
site-tokens-text = トークンを使うと、スクリプトやエディターからあなたとしてコードを実行できます。
site-token = トークン
site-token-name = トークン名
site-token-create = トークンを作成
site-token-created = 新しいトークンを今すぐコピーしてください。再表示はできません。
site-token-made = 作成日
site-token-used = 最終使用日
site-token-unused = 未使用
site-token-revoke = 無効化
site-token-revoke-named = { $name } を無効化
site-token-revoked = トークンを無効化しました。

## People

site-people-search = 名前またはメールアドレス
site-people-none = 該当するアカウントはありません。
site-role = ロール
site-role-learner = 学習者
site-role-instructor = 講師
site-role-admin = 管理者
site-role-of = { $email } のロール
site-role-save = 保存
site-role-save-of = { $email } のロールを保存
site-role-saved = 保存しました

## Errors

site-error-status = エラー { $status }
site-error-missing = ページが見つかりません
site-error-advice-missing = アドレスが間違っているか、リンクの作成後にコースが変更された可能性があります。
site-error-signed-out = ログインしてください
site-error-advice-signed-out = ログイン後、このページに戻ります。
site-error-forbidden = この操作は許可されていません
site-error-advice-forbidden = 権限が必要な場合は、このサイトの管理者にお問い合わせください。
site-error-busy = リクエストが多すぎます
site-error-advice-busy = しばらく待ってから、このページを再読み込みしてください。
site-error-ours = サーバー側で問題が起きました
site-error-advice-ours = 保存済みの内容は失われていません。少し待ってから再読み込みしてください。繰り返し起きる場合は運営者にお知らせください。
site-error-refused = リクエストを処理できませんでした
site-error-advice-refused = 前のページに戻り、再読み込みしてからもう一度お試しください。
