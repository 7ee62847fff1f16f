### Accounts and their administration.

admin-title = サイト管理
admin-tab-people = ユーザー
admin-tab-invitations = 登録と招待
admin-tab-audit = 監査ログ
admin-tab-workers = ワーカー

## Links

site-gate-title-invitation = 招待されています
site-gate-lead-invitation = このリンクは 1 回だけ使えます。このサイトで次のロールが与えられます：
site-gate-button-invitation = 登録する
site-gate-closed-invitation = この招待は使用済みか、取り消されたか、期限切れです。送り主に新しい招待を依頼してください。
site-gate-title-reset = パスワードの再設定
site-gate-lead-reset = このリンクは 1 回だけ使えます。この端末でログインし、他の端末からはログアウトされます。
site-gate-button-reset = 保存してログイン
site-gate-closed-reset = このリンクは使用済みか、再発行されたか、期限切れです。管理者に新しいリンクを依頼してください。
account-forgotten = パスワードを忘れた場合は、サイトの管理者に再設定用のリンクを依頼してください。
account-accept = 招待を受ける
account-accept-as = { $name } としてログインしています。新しいアカウントで招待を使う場合は、先にログアウトしてください。

## One's own account

account-shares = 共有中の実行
account-shares-text = リンクで見えるのは 1 回の実行のコードとレポートだけで、あなたが誰かは表示されません。
account-shares-none = 共有中の実行はありません。実行結果の「共有」からリンクを作れます。
account-share = 実行
account-data = あなたのデータ
account-data-text = 進捗、解答、下書き、実行、成績、会話を 1 つの JSON ファイルにまとめます。
account-export = データをダウンロード
account-export-first = 先にデータをダウンロード
account-delete = アカウントを削除…
account-delete-title = アカウントの削除
account-delete-lead = { $email } をただちに削除します。元には戻せません。
account-delete-work = 進捗、解答、下書き、実行、会話、トークン、共有リンクが消去されます。
account-delete-grades = クラス「{ $name }」から抜け、そこでの成績も消去されます。
account-delete-class = クラス「{ $name }」には他のメンバーがいないため、削除されます。
account-delete-course = コース「{ $name }」の作成者はあなただけです。コースは残り、管理者が引き継ぎます。
account-delete-log = 監査ログの記録は、名前とメールアドレスを除いて残ります。
account-delete-button = アカウントを完全に削除
account-deleted = アカウントとそのデータを削除しました。

## People

admin-people-only = 表示
admin-people-all = 全員
admin-people-range = { $total } 件中 { $count } 件目。名前を選ぶと、パスワードの再設定や利用停止ができます。
admin-disabled = 停止中
admin-person-since = { $day } に登録
admin-person-log = 監査ログを見る
admin-link-made = このリンクを今すぐコピーして、本人に送ってください。再表示はできません。
admin-reset = 再設定リンクを作成
admin-reset-text = リンクを持つ人は、{ $hours } 時間以内に 1 回だけ、このアカウントのパスワードを設定できます。以前のリンクは無効になります。メールアドレスは確認されていないので、本人であることを確かめてください。
admin-access = 利用の可否
admin-disable = このアカウントを停止
admin-disable-text = 停止すると、すべての端末からログアウトされ、トークンと共有リンクが無効になり、未完了の実行が中止されます。学習の記録と成績は残ります。
admin-enable = このアカウントを再開
admin-enable-text = このアカウントにはログインできません。再開するとパスワードは再び使えますが、以前のトークンと共有リンクは戻りません。

## Signing up

admin-sign-up = 登録できる人
admin-sign-up-open = 誰でも
admin-sign-up-open-text = このサイトにアクセスできる人は誰でも、学習者のアカウントを作れます。
admin-sign-up-closed = 招待制
admin-sign-up-closed-text = 登録には、このページで作る招待か、クラスのリンクが必要です。
admin-sign-up-close = 招待制にする
admin-sign-up-reopen = 誰でも登録できるようにする
admin-sign-up-fixed = サーバーが ACADEMY_SIGN_UP_OPEN=false で動いているため、ここでは変更できません。
admin-invitations = 招待
admin-invitations-text = リンクは { $days } 日間、1 回だけ使えます。すでにアカウントがある人が使うと、そのロールが与えられます。
admin-invitations-full = 未使用の招待が上限の { $limit } 件に達しています。いくつか取り消すか、クラスのページからまとめて招待してください。
admin-invitation = 未使用の招待
admin-invitation-email = メールアドレスを限定（任意）
admin-invitation-anyone = リンクを持つ人なら誰でも
admin-invitation-ends = 期限
admin-invite = 招待を作成
admin-withdraw = 取り消す
admin-withdraw-number = 招待 { $number } を取り消す

## The audit log

log-search = ユーザー、クラス、コース
log-kind = 種類
log-any = すべて
log-from = 開始日
log-to = 終了日
log-filter = 絞り込む
log-none = 該当する記録はありません。
log-bad-day = 日付は 2026-01-31 のように年-月-日で入力してください。
log-subject = 対象：
log-class = クラス：
log-course = コース：
log-operator = コマンドライン
log-deleted = 削除されたアカウント
log-newest = 最新
log-older = 以前の記録

audit-account-role = ロールを{ $from ->
        [admin] 管理者
        [instructor] 講師
       *[learner] 学習者
    }から{ $to ->
        [admin] 管理者
        [instructor] 講師
       *[learner] 学習者
    }に変更
audit-account-disabled = アカウントを停止
audit-account-enabled = アカウントを再開
audit-account-deleted = 自分のアカウントを削除
audit-learner-deleted = 学習者がアカウントを削除し、その成績も消去
audit-reset-link-made = パスワードの再設定リンクを作成
audit-reset-link-used = 再設定リンクでパスワードを変更
audit-password-set = アカウントのパスワードを設定
audit-token-made = アカウントの API トークンを作成
audit-site-set-up = 初期設定リンクで管理者になる
audit-sign-up-opened = 誰でも登録できるように変更
audit-sign-up-closed = 登録を招待制に変更
audit-site-invitation-made = { $role ->
        [admin] 管理者
        [instructor] 講師
       *[learner] 学習者
    }の招待 #{ $number } を作成
audit-site-invitation-used = 招待 #{ $number } を使用（ロールは{ $role ->
        [admin] 管理者
        [instructor] 講師
       *[learner] 学習者
    }）
audit-site-invitation-withdrawn = 招待 #{ $number } を取り消し

## Refusals

api-signed-out = ログインの有効期限が切れました。続けるには、もう一度ログインしてください。
api-other-account = このページを開いた後、このブラウザーで別のアカウントがログインしました。再読み込みしてください。
api-account-disabled = このアカウントは停止されています。再開はサイトの管理者に依頼してください。
api-link-closed = このリンクは使用済みか、取り消されたか、期限切れです。
api-invited-elsewhere = この招待は別のメールアドレス宛てです。
api-still-teaching = 他のメンバーがいるクラスで、講師があなただけです。先に別の講師を追加するか、クラスを削除してください。
