# コマンドライン、それが書き出すファイル、作成者向けプレビュー、API リファレンス。Model-translated.

## レポート

terminal-status-ran = 実行完了
terminal-status-passed = 合格
terminal-status-failed = 不合格
terminal-status-compile-error = コンパイルエラー
terminal-status-crashed = 異常終了
terminal-status-over-limit = 制限超過
terminal-status-unsupported = 実機の GPU が必要
terminal-status-platform-error = システムエラー
terminal-exit-code = { $status }、終了コード { $code }
terminal-time-gpu = { $status }: { $time }（{ $device } での{ $source }）
terminal-time-emulator = { $status }: { $time }（エミュレーターによる { $device } の{ $source }）
terminal-median = { $summary }、{ $count } 回の中央値、ばらつき { $spread }
terminal-measured = 実測値
terminal-modelled = モデル値
terminal-stdout = 出力:
terminal-stderr = 標準エラー出力:
terminal-timeline = タイムライン（{ $source }）:
terminal-more = ほか { $count } 件
terminal-line = { $line } 行目
terminal-stream = ストリーム { $stream }
terminal-kernel = カーネル { $name }
terminal-memory-pinned = ピン留め
terminal-memory-pageable = ページング可能
terminal-memory-managed = マネージド
terminal-host-to-device = ホスト→デバイス
terminal-device-to-host = デバイス→ホスト
terminal-device-to-device = デバイス→デバイス
terminal-host-to-host = ホスト→ホスト
terminal-pass = 達成
terminal-fail = 未達
terminal-see-also = 関連: { $place }
terminal-explained = 解説: { $title } ({ $url })
terminal-breakdown = 時間の内訳（{ $source }）:
terminal-uploads = アップロード
terminal-kernels = カーネル
terminal-downloads = ダウンロード
terminal-other-copies = 他のコピー
terminal-allocation = 確保と解放
terminal-idle = GPU の空き
terminal-near-link = { $achieved } GB/s、リンクの上限 { $peak } GB/s の { $share }%
terminal-near-memory = { $achieved } GB/s、デバイスメモリの上限 { $peak } GB/s の { $share }%
terminal-near-arithmetic = { $achieved } Gop/s、ピーク性能 { $peak } Gop/s の { $share }%
terminal-what-if = こう変えると（モデル値、変更なしでは { $time }）:
terminal-gain = { $gain } 倍の速さ
terminal-gain-with-pinning = { $gain } 倍の速さ（ピン留めの { $time } を含む）
terminal-gain-after-pinning = { $gain } 倍の速さ（最初の 1 回だけピン留めに { $time }）
terminal-change-pinned = ピン留めメモリ
terminal-change-batched = コピーをまとめる
terminal-change-streams = ストリーム { $count } 本
terminal-change-speed = カーネルを { $factor } 倍速に
terminal-change-engines = コピーエンジン { $count } 基
terminal-inside = カーネルの内部:
terminal-inside-smaller = カーネルの内部（演習の小さいサイズで計数）:
terminal-sampled = { $figure }（サンプリング）
terminal-reads = 読み出し
terminal-writes = 書き込み
terminal-atomics = アトミック操作
terminal-sectors = { $accesses }が 1 リクエストあたり { $taken } セクターを使っています（最小は { $ideal }）
terminal-conflicts = 共有メモリの{ $accesses }に { $ways } ウェイのバンク競合があります
terminal-divergence = 分岐の { $percent }% でダイバージェンスが起きています

## ファイルとサーバー

terminal-cannot-read = { $path } を読み込めません
terminal-cannot-write = { $path } に書き込めません
terminal-no-home = ホームフォルダーがありません。XDG_CONFIG_HOME を設定するか、ACADEMY_SERVER_URL と ACADEMY_TOKEN を使ってください
terminal-bad-credentials-file = { $path } を読み込めません。削除してから `academy login` を実行してください
terminal-bad-state-file = { $path } を読み込めません。削除してから演習をもう一度 pull してください。編集したファイルは残ります
terminal-unreachable = { $url } に接続できません: { $cause }
terminal-retrying = 再試行しています: { $cause }
terminal-bad-answer = { $url } の応答は、このバージョンの CUDA Academy のものではありません: { $cause }
terminal-redirected = { $url } は { $to } に転送されます。それが目的のサーバーなら、そのアドレスで `academy login` を実行してください
terminal-no-events = 実行のイベントが届きませんでした

## ログイン

terminal-never-signed-in = サーバーがまだ登録されていません。`academy login URL` を実行してください
terminal-not-signed-in = { $url } にログインしていません。`academy login { $url }` を実行してください
terminal-bad-token = { $url } はこのトークンを受け付けません。無効にされた可能性があります。`academy login { $url }` を実行してください
terminal-not-a-token = これはトークンではありません。トークンは aca_ で始まる、空白を含まない文字列です
terminal-token-needs-url = ACADEMY_TOKEN が設定されています。そのサーバーを ACADEMY_SERVER_URL か --url で指定してください
terminal-unencrypted = 警告: { $url } との通信は暗号化されないため、パスワードやトークンを同じネットワークの人に読まれるおそれがあります
terminal-ask-email = メールアドレス（トークンを使う場合は空欄）:
terminal-ask-password = パスワード:
terminal-ask-token = トークン（{ $url }/account で作成）:
terminal-no-secret = パスワードまたはトークンが入力されていません。プロンプトで入力するか、標準入力から渡してください
terminal-signed-in = { $url } に { $email } としてログインしました。トークンの保存先: { $path }
terminal-signed-out = { $url } からログアウトし、トークンを無効にしました。
terminal-token-forgotten = { $url } からログアウトしました。トークンは { $url }/account で無効にするまで使えます。
terminal-not-revoked = 警告: 古いトークンを無効にできませんでした（{ $cause }）。{ $url }/account で無効にしてください

## 取得

terminal-name-a-course = 取得するコースを指定してください: { $known }
terminal-no-such-course = このサーバーに、利用できるコース `{ $id }` はありません。利用できるコース: { $known }
terminal-no-such-exercise = このコースに、取り組める演習 `{ $id }` はありません。取り組める演習: { $known }
terminal-no-exercises = `{ $id }` には取り組める演習がありません。クラスの学習者専用か、まだ公開されていない可能性があります
terminal-pulled-starter = { $path }: 初期コードで作成しました
terminal-pulled-draft = { $path }: あなたの下書きで作成しました
terminal-file-unchanged = { $path }: 最新です
terminal-file-created = { $path }: 作成しました
terminal-file-updated = { $path }: サーバーの内容に更新しました
terminal-file-kept = { $path }: 編集済みのため、そのままにしました
terminal-file-conflict = { $path }: 編集済みのため、そのままにしました。サーバーにある別の内容は { $copy } に保存しました
terminal-file-replaced = { $path }: 置き換えました。元の内容は { $copy } にあります
terminal-pulled-next =
    演習のフォルダーで task.md を読み、answer.cu を編集して、`academy submit` を実行してください。
    手元に GPU があれば、./run.sh が次のコマンドでビルドして実行します。
    { "  " }{ $nvcc }
terminal-script-comment = answer.cu をハーネスと一緒にビルドし、このマシンの GPU で実行します。引数は nvcc に渡されます。
terminal-task-running = 実行のしかた
terminal-task-submit = `academy submit --run-only` は提出回数を使わずにすべてのチェックを実行し、`academy submit` は解答を提出します。ヒントは[演習のページ]({ $page })にあります。
terminal-task-harness = 手元に GPU があれば、`./run.sh` が `{ $answer }` を `{ $harness }` と一緒にビルドし、出力を検証して時間を表示します。
terminal-task-harness-unchecked = 手元に GPU があれば、`./run.sh` が `{ $answer }` を `{ $harness }` と一緒にビルドし、時間を表示します。この演習の出力はサーバーでのみ検証できます。

## 提出

terminal-which-exercise = ここは取得した演習のフォルダーではありません。`academy pull COURSE` を実行して演習のフォルダーに移動するか、ファイルと --exercise COURSE/ID を指定してください
terminal-submitted = { $file } を提出しました（実行 ID: { $id }）
terminal-sent = { $file } を送信しました（実行 ID: { $id }）
terminal-not-submitted = 今回は実行のみです。提出するには `academy submit` を実行してください。
terminal-draft-conflict = サーバー上の下書きは別の場所で変更されているため、そのままにしました。`academy pull` でコピーを取得できます。
terminal-draft-not-saved = サーバー上の下書きは更新されませんでした: { $cause }
terminal-may-still-publish = サーバーはチェックを続けており、このあとコースが公開されることがあります。結果はスタジオで確認できます。
terminal-no-workers = 待機中: 稼働中のワーカーがありません。順番はそのまま保たれます。
terminal-queued = { $position ->
    [1] 待機中: まもなく開始します
   *[other] 待機中: { $position } 番目です
}
terminal-compiling = コンパイル中
terminal-running = 実行中
terminal-inspecting = 判定は「{ $status }」です。カーネルを検査しています
terminal-way-back =
    実行はサーバーで続いています。
    { "  " }結果を見る:  academy status --run { $id }
    { "  " }取り消す:    academy cancel { $id }
terminal-no-such-run = このサーバーに、あなたの実行 { $id } はありません
terminal-was-cancelled = 実行は取り消されました。提出回数には数えられません。
terminal-later-report = サーバーのリリースのほうが新しいため、レポートの一部だけを表示しました。すべてを見るには `academy` を更新するか、`--json` を使ってください。
terminal-no-report = この実行には表示できるレポートがありません。

## 進捗

terminal-account = { $email }（{ $url }）
terminal-course = { $title }（{ $id }）: { $percent }% 完了
terminal-steps = ステップ { $done }/{ $total }
terminal-questions = クイズ { $done }/{ $total }
terminal-state-new = 未着手
terminal-state-started = 取り組み中
terminal-state-given-up = 解答閲覧済
terminal-state-solved = 合格
terminal-attempts-left = 提出はあと { $count } 回

## 公開

terminal-sending = { $count } 個のファイルを { $url } に送信しています
terminal-files-refused = 公開されませんでした。ファイルの不備: { $count } 件
terminal-not-an-instructor = 公開できるのは講師と管理者だけです。サーバーの管理者にロールの変更を依頼してください
terminal-unconfirmed =
    次の理由により、まだ公開していません。
    { "  " }{ $warnings }
    それでよければ、--yes を付けてもう一度実行してください。
terminal-is-private = このコースは作成者とクラスの学習者だけが利用できます。`--access public` で全員に公開できます。

## 作成者向けプレビュー

terminal-preview = プレビュー
terminal-preview-sound = ファイルに不備はありません。保存するとこのページは再読み込みされます。
terminal-preview-faults = 不備 { $count } 件
terminal-preview-earlier = 以下は、不備がなかった最後の版です。
terminal-preview-none = 不備がなくなると、コースが表示されます。
terminal-preview-warnings = 警告 { $count } 件
terminal-preview-stopped = プレビューは停止しています。変更を見るには、もう一度起動してください。

## API リファレンス

terminal-api = API リファレンス
terminal-api-lead = 自作のプログラムから、コードの実行、結果の取得、進捗の確認ができます。各操作の説明は英語です。
terminal-api-contents = 目次
terminal-api-start = はじめに
terminal-api-token = プログラムはトークンを送ることで、あなたとして操作します。トークンはアカウントのページで作成できます:
terminal-api-conventions = ボディは UTF-8 の JSON で、未知のフィールドは拒否されます。時刻は RFC 3339 形式です。例を使うときは、シェル変数を設定し、大文字の語を置き換えてください。
terminal-api-refusals = どのリクエストも拒否されることがあります。その場合は 400 以上のステータスで、プログラム向けのコードと人向けのメッセージが返ります:
terminal-api-generated = このページは OpenAPI ドキュメントから生成されています。同じドキュメントからクライアントも生成できます:
terminal-api-schemas = スキーマ
terminal-api-request = リクエスト
terminal-api-answers = レスポンス
terminal-api-upload = ボディは { $type } 形式のファイルです。
terminal-api-empty = ボディなし
terminal-api-optional = 省略可
terminal-api-in-path = パス
terminal-api-in-query = クエリ
terminal-api-in-header = ヘッダー
terminal-api-in-body = ボディ
terminal-api-copy = コピー
terminal-api-copied = コピーしました
terminal-api-selected = 選択しました
