## Words that several pages share

classes-title = クラス
classes-yours = 参加中のクラス
classes-synthetic = 合成データ
classes-tabs = このクラス
classes-tab-overview = 概要
classes-tab-grades = 成績
classes-tab-mistakes = よくある間違い
classes-tab-regrades = 再採点
classes-tab-assignments = 課題
classes-tab-extensions = 期限の延長
classes-tab-people = メンバー
classes-tab-audit = 操作ログ
classes-tab-settings = 設定
classes-role = 役割
classes-role-learner = 学習者
classes-role-assistant = アシスタント
classes-role-instructor = 講師
classes-role-hint = アシスタントは提出物の閲覧と採点、期限の延長ができます。講師はさらに、設定、課題、メンバーを変更できます。
classes-access-public = 公開
classes-access-readable = 閲覧のみ公開
classes-access-private = 非公開
classes-staff = スタッフ
classes-learners = 学習者
classes-lesson = レッスン
classes-save = 保存
classes-saved = 保存しました。
classes-cancel = キャンセル
classes-choose = 選択してください
classes-withdraw = 取り消す
classes-copy = コピー
classes-copied = コピーしました
classes-count-learners = 学習者 { $count } 人
classes-count-invited = 招待中 { $count } 人
classes-points = { $count } 点

## Dates

classes-when = { $year }年{ $month }月{ $day }日({ $weekday ->
    [1] 月
    [2] 火
    [3] 水
    [4] 木
    [5] 金
    [6] 土
   *[7] 日
    }) { $time }（{ $zone }）
classes-usual-zone = Asia/Tokyo
classes-times-in = タイムゾーンは { $zone } です。
classes-opens = 公開：{ $when }
classes-due = 期限：{ $when }
classes-no-due = 期限なし
classes-next-due = 次の期限：{ $lesson }、{ $when }
classes-date-bad = 2000 年から 2199 年までの日時を、2030-04-30 23:59 のように入力してください。
classes-date-skipped = { $zone } では時計が進められるため、{ $time } は存在しません。切り替えの前か後の時刻を選んでください。
classes-date-repeated = { $zone } では時計が戻されるため、{ $time } が 2 回あります。重複する時間帯の前か後の時刻を選んでください。
classes-due-before-release = 期限が公開日時より前になっています。

## Making a class, and its settings

classes-none = 参加中のクラスはありません。講師から受け取ったリンクを開くと参加できます。
classes-none-instructor = クラスはまだありません。クラスを作ると、コースに期限を設けて成績を付けられます。
classes-new = 新しいクラス
classes-new-text = 公開コースと、自分が作成者のコースを使えます。期限、ルール、招待は作成後に設定します。
classes-create = クラスを作成
classes-name = クラス名
classes-zone = タイムゾーン
classes-zone-hint = 日時はこのタイムゾーンで入力・表示します。後から変更しても、期限そのものは動きません。
classes-bad-zone = タイムゾーンを一覧から選んでください。
classes-bad-course = クラスには、公開コースか、自分が作成者のコースが必要です。
classes-too-many = クラス数が上限の { $limit } に達しています。先にいずれかを削除するか、退出してください。
classes-rules = ルール
classes-rules-told = 学習者に表示されるルール
classes-rules-text = 課題にしたレッスンに適用されます。成績には最高点が使われ、ヒントで減点されることはありません。
classes-public-note = このコースは公開されているため、ログアウトすれば誰でもルールなしでクイズや模範解答を見られます。支障がある場合は、非公開、または演習を学習者に限定した自分のコースを使ってください。
classes-field-exercise_attempts = 演習ごとの提出回数
classes-hint-exercise_attempts = 空欄なら無制限です。「実行」は回数に含まれず、システム側の障害で回数が減ることもありません。
classes-field-question_attempts = クイズ 1 問ごとの解答回数
classes-hint-question_attempts = 空欄なら無制限です。解答を非表示にしていなければ、回数を使い切った学習者には正解が表示されます。
classes-field-late_penalty = 遅延の減点（1 日あたりの %）
classes-hint-late_penalty = 期限を過ぎた 1 日ごと（端数は切り上げ）に減点します。100 にすると、期限後の提出は 0 点です。
classes-field-hide_solutions = 期限まで解答を表示しない
classes-hint-hide_solutions = 学習者ごとの期限が基準です。それまではギブアップできず、クイズは正誤だけを表示します。期限のない課題では表示されないままです。
classes-field-tutor = チューターを許可する
classes-hint-tutor = 実行結果の説明やヒントを提供します。オフにすると、コース全体で使えなくなります。
classes-field-needs_gpu = GPU でのみ採点する
classes-hint-needs_gpu = 提出はエミュレーターでは採点されず、GPU ワーカーを待ちます。期限の判定には提出した時刻を使います。
classes-bad-limit = 回数は 1 から { $limit } までの整数にしてください。無制限にするには空欄にします。
classes-bad-penalty = 減点は 0 から { $limit } までの整数にしてください。
classes-end-title = 学期の終了
classes-end = このクラスを終了する
classes-end-text = 終了すると、その後の提出やコースの変更があっても成績は変わりません。クラスのルールは適用されなくなるため、未公開のレッスンや非表示の解答も学習者に公開されます。参加リンクは無効になります。
classes-reopen = このクラスを再開する
classes-reopen-text = 再開すると、終了後の提出も対象になり、現在のコースの内容で採点されます。
classes-ended-short = 終了
classes-has-ended = このクラスは終了しているため、変更できません。講師は設定からクラスを再開するか、得点を上書きできます。
classes-ended = このクラスは { $when } に終了しました。以降の提出は成績に反映されません。
classes-delete = このクラスを削除する
classes-delete-text = メンバー、期限、コメント、変更した点数は元に戻せません。先に成績をエクスポートしてください。学習者のアカウントと提出物は残ります。
classes-delete-type = 確認のため「{ $name }」と入力してください
classes-delete-yes = 完全に削除する
classes-delete-mismatch = クラス名と一致しないため、削除していません。

## What the rules mean for a learner

classes-rule-exercises = { $count ->
    [0] 演習は何回でも提出できます。
   *[other] 演習の提出は 1 問につき { $count } 回までです。「実行」は何回でもできます。
    }
classes-rule-questions = { $count ->
    [0] クイズは何回でも解答できます。
   *[other] クイズの解答は 1 問につき { $count } 回までです。
    }
classes-rule-best = 成績には最高点が使われます。ヒントを見ても減点されません。
classes-rule-penalty = { $percent ->
    [0] 期限後の提出も減点されません。
    [100] 期限後の提出には点数が付きません。
   *[other] 期限後の提出は、1 日ごと（端数は切り上げ）に { $percent }% 減点されます。
    }
classes-rule-hidden = 模範解答とクイズの解説は、期限まで表示されません。
classes-rule-give-up = ギブアップして模範解答を見ると、その演習のそれ以降の提出には点数が付きません。
classes-rule-no-tutor = チューターは使えません。
classes-rule-gpu = 提出は実機の GPU で採点されるまで待機します。期限の判定には提出した時刻が使われます。
classes-note-assigned = 「{ $class }」の課題です。期限はありません。
classes-note-due = 「{ $class }」の期限は { $when }です。
classes-note-extended = 「{ $class }」の期限は { $when }に延長されています。
classes-note-late = 「{ $class }」の期限 { $when }を過ぎています。{ $percent ->
    [0] これからの提出は期限後の扱いですが、減点はありません。
    [100] これからの提出には点数が付きません。
   *[other] いま提出すると { $percent }% 減点されます。
    }
classes-note-submissions = { $count ->
    [0] 提出回数を使い切りました。「実行」は引き続き使えます。
   *[other] 提出はあと { $count } 回できます。「実行」は何回でもできます。
    }
classes-note-hidden = 模範解答は期限まで表示されません。
classes-note-given-up = 模範解答を見たため、これ以降の提出には点数が付きません。
classes-attempts-left = 残り { $count } 回
classes-quiz-intro-limited = このクラスでは、問題ごとに解答回数の上限があります。読み取れなかった解答は回数に含まれません。
classes-quiz-intro-hidden = 期限までは、正誤だけが表示されます。
classes-quiz-hushed = 解説は期限後に表示されます。
classes-quiz-key = 正解
classes-practice = クイズと演習
wb-give-up-graded = 模範解答を開きますか？ この演習はクラスの課題です。開いた後の提出には点数が付きません。
wb-reference-hidden = このクラスでは、期限まで模範解答は表示されません。
wb-submissions-left = 提出：残り { $count } 回

## A class's first page

classes-steps = はじめに
classes-step-assign = レッスンを課題にして、日時を決める
classes-step-rules = ルールを確認する
classes-step-invite = 学習者を招待する
classes-no-assignments = 課題はまだありません。
classes-status-closed = 公開前
classes-status-new = 未着手
classes-status-started = 取り組み中
classes-status-done = 完了
classes-status-overdue = 期限超過
classes-status-open = 公開中
classes-status-past = 期限終了
classes-extended = 延長済み
classes-view-as = 学習者として表示
classes-viewing = クラスを学習者として表示しています。
classes-viewing-text = この間の操作は成績に影響しません。
classes-viewing-stop = スタッフの表示に戻る
classes-viewing-enrolled = このコースのクラスに学習者として参加しているため、試した内容がそのクラスの成績になってしまいます。
classes-leave = このクラスから退出する
classes-leave-text = 提出物は残りますが、クラスの成績からは外れます。再び参加するには、講師からの個別の招待が必要です。
classes-leave-yes = 退出する

## Assignments and extensions

classes-assignments-text = 成績の対象にするレッスンを選んでください。選ばなかったレッスンは、ルールも点数もない自習用として公開されます。見せたくないレッスンは、課題にして公開日時を先に設定します。
classes-assignments-dates = どちらの日時も空欄にできます。期限が 23:59 なら、その 1 分が終わるまでは期限内です。
classes-assignments-refused = 保存していません。印の付いた日時を修正してください。
classes-unassign-text = 課題から外すと、そのレッスンの期限の延長も取り消されます。もう一度課題にすると、それまでの取り組みは自習扱いになり、提出回数は元に戻り、ギブアップによる減点もなくなります。
classes-field-release = 公開
classes-field-due = 期限
classes-lesson-gone = コースから削除済み
classes-extension-grant = 期限を延長する
classes-extension-nothing = 延長するには、学習者と、期限のある課題が必要です。
classes-extension-due = 新しい期限
classes-extension-text = 提出済みのものにも適用されます。
classes-extension-yes = 延長する
classes-extension-lesson = 期限のある課題を選んでください。
classes-extension-learner = このクラスの学習者を選んでください。
classes-extension-early = 延長後の期限は、クラスの期限 { $when }より後にしてください。
classes-extensions-granted = 延長の一覧
classes-no-extensions = 期限を延長した学習者はいません。

## People

classes-people-search = 氏名、メールアドレス、学籍番号
classes-nobody = まだ誰も参加していません。
classes-nobody-found = 該当する人はいません。
classes-joined = 参加：{ $when }
classes-roster-name = クラスでの氏名
classes-student-id = 学籍番号
classes-remove = クラスから外す
classes-remove-text = 本人の提出物は残りますが、成績からは外れ、期限の延長も取り消されます。クラスのリンクでは再参加できなくなり、個別の招待が必要になります。
classes-remove-yes = { $name } さんを外す

## Invitations

classes-invite = 招待する
classes-invite-as = 招待する役割
classes-link = 全員共通のリンク
classes-link-text = リンクを知っている人は誰でも、アカウントを作成して学習者として参加できます。作り直すか無効にすると古いリンクはすぐに使えなくなりますが、参加済みの人はそのままです。
classes-link-make = リンクを作成
classes-link-replace = 作り直す
classes-link-revoke = 無効にする
classes-roster = 名簿
classes-roster-text = メールアドレスごとに個別の招待を作成します。氏名と学籍番号は任意で、成績表に使われます。確定の前にプレビューが表示されます。
classes-roster-file = CSV ファイル
classes-roster-limits = 表計算ソフトや LMS から出力したファイルを使えます。上限は { $count } 人、{ $total } です。
classes-roster-encoding-label = ファイルの文字コード
classes-roster-encoding-hint = 日本語版 Excel の「CSV（コンマ区切り）」は Shift_JIS、「CSV UTF-8」は UTF-8 です。
classes-roster-paste = またはメールアドレスや表を貼り付け
classes-roster-both = ファイルと貼り付けたテキストの両方があります。どちらか一方にしてください。
classes-roster-workbook = これはテキストではなく、ブックまたはアーカイブです。シートを「CSV UTF-8」で保存するか、行をコピーして貼り付けてください。
classes-roster-encoding = 文字コードを一覧から選んでください。
classes-roster-not-text = ファイルを { $encoding } のテキストとして読めません。Shift_JIS など正しい文字コードを指定してファイルを選び直すか、「CSV UTF-8」で保存してください。
classes-roster-nul = ファイルに、テキストでは使われない NUL 文字があります。UTF-16 のファイルなら、その文字コードを指定して選び直してください。
classes-roster-too-large = 名簿の上限は { $limit } です。不要な列を削除するか、分割してください。
classes-roster-too-long = 名簿の上限は { $limit } 行です。分割してください。
classes-roster-no-addresses = メールアドレスが見つかりません。各自のメールアドレスを含むファイルを選ぶか、貼り付けてください。
classes-row-no-address = メールアドレスがありません。
classes-row-bad-address = 「{ $value }」は name@example.org の形のメールアドレスではありません。
classes-row-bad-name = 氏名は { $limit } 文字以内で、制御文字は使えません。
classes-row-bad-id = 学籍番号は { $limit } 文字以内で、制御文字は使えません。
classes-row-rounded-id = 学籍番号が表計算ソフトによって { $value } に丸められています。列の書式を文字列にして保存し直してください。
classes-row-quote = 引用符が閉じられていないため、後続の行がこの行の一部として読み込まれました。
classes-row-too-wide = 見出しより多くのセルがあります。コンマを含む氏名は引用符で囲んでください。
classes-row-above-header = 見出しより上の行です。
classes-row-repeat = { $line } 行目と同じメールアドレスです。招待は 1 件だけ作成されます。
classes-row-same-address = { $line } 行目に、同じメールアドレスで別の学籍番号があります。
classes-row-same-id = { $line } 行目に、同じ学籍番号で別のメールアドレスがあります。
classes-line = { $line } 行目：
classes-preview = プレビュー
classes-preview-title = 名簿の確認（まだ招待していません）
classes-preview-header = { $line } 行目を見出しとして、次の列を読み込みました：{ $columns }
classes-preview-no-header = 見出しが見つからないため、数字を含む語を学籍番号、それ以外を氏名として読み込みました。列を指定するには、「メールアドレス」「氏名」「学籍番号」という見出しを付けてください。
classes-preview-new = 新規
classes-preview-invited = 招待済み
classes-preview-member = 参加済み
classes-preview-skipped = 取り込まない行
classes-preview-read = 名簿の内容
classes-preview-known = 招待済み・参加済みの人は、氏名と学籍番号だけが名簿の内容に更新されます。
classes-preview-confirm = { $count ->
    [0] 氏名と学籍番号を更新する
   *[other] { $total ->
        [assistant] アシスタント
        [instructor] 講師
       *[learner] 学習者
        }として { $count } 人を招待する
    }
classes-preview-edit = ここでテキストを修正する
classes-preview-again = もう一度プレビュー
classes-invited = 招待中（未参加）
classes-invited-text = このサイトはメールを送信しません。招待したメールアドレスでログインした学習者には、ホームに招待が表示されます。個別のリンクを各自に送ることもできます。メールアドレスの本人確認は行わないため、スタッフは個別のリンクからのみ参加できます。
classes-invited-download = 差し込みメール用のリンク一覧をダウンロード
classes-personal-link = 個別のリンク
classes-declined = 辞退
classes-withdraw-all = すべての招待を取り消す
classes-withdraw-all-text = 個別のリンクは使えなくなります。参加済みの人はそのままです。

## Joining

classes-offer = このクラスに招待されています。
classes-offer-see = 招待を見る
classes-join-as = { $role ->
    [assistant] アシスタント
    [instructor] 講師
   *[learner] 学習者
    }としての招待
classes-join-seen = スタッフが閲覧できる情報
classes-staff-see = スタッフは、あなたの名前とメールアドレス、課題になったレッスンでの取り組み（クイズの解答、提出したコードとその結果、ヒントや模範解答を開いたかどうか）を、参加前のものも含めて閲覧できます。
classes-staff-see-not = 下書き、プレイグラウンド、チューターとの会話、ほかのコースは閲覧できません。
classes-join-staff = あなたの名前はクラスの全員に、メールアドレスはほかのスタッフに表示されます。
classes-join = クラスに参加する
classes-decline = 辞退する
classes-join-account = { $email } でログインしています。
classes-join-other = この招待は { $email } 宛てです。1 回しか使えないため、ご本人の場合にのみ参加してください。
classes-join-for = この招待は { $email } 宛てです。参加にはアカウントが必要です。
classes-join-needs-account = 参加にはアカウントが必要です。
classes-join-sign-up = アカウントを作成
classes-join-sign-in = アカウントをお持ちの方
classes-gone = この招待は使えません

## Refusals

api-not-enrolled = このコースのクイズと演習は、クラスの学習者向けです。講師に招待を依頼してください。
api-solution-hidden = このクラスでは、期限まで模範解答は表示されません。
api-no-attempts-left = クラスで決められた回数をすべて使いました。
api-last-instructor = クラスには講師が 1 人以上必要です。先にほかの人を講師にするか、クラスを削除してください。
api-class-full = クラスのメンバーと招待は、合わせて { $limit } 件までです。
api-invitation-gone = リンクが使用済みか、取り消されたか、途中までしかコピーされていません。参加済みの場合は「参加中のクラス」から開けます。そうでない場合は、講師に新しいリンクを依頼してください。
api-departed = 以前このクラスに参加していたため、再参加には講師からの個別の招待が必要です。
api-class-ended = このクラスは終了しており、あなたはその学習者であるため、スタッフとして参加できません。

## The audit log

audit-class-created = クラス「{ $name }」を作成しました
audit-class-ended = クラスを終了しました
audit-class-reopened = クラスを再開しました
audit-class-deleted = クラス「{ $name }」を削除しました
audit-class-settings = 設定を変更しました（提出回数：{ $exercises }、クイズの解答回数：{ $questions }、遅延の減点：1 日 { $penalty }%、解答：{ $hidden ->
    [true] 非表示
   *[false] 表示
    }）
audit-class-assigned = { $lesson } を課題にしました（公開：{ $release }、期限：{ $due }）
audit-class-unassigned = { $lesson } を課題から外しました
audit-class-extended = { $lesson } の期限を { $due } に延長しました
audit-class-extension-removed = { $lesson } の期限の延長を取り消しました
audit-class-invited = { $role ->
    [assistant] アシスタント
    [instructor] 講師
   *[learner] 学習者
    }への招待を { $count } 件作成または更新しました
audit-class-joined = { $role ->
    [assistant] アシスタント
    [instructor] 講師
   *[learner] 学習者
    }としてクラスに参加しました
audit-class-left = クラスから退出しました
audit-class-removed = クラスから外しました
audit-class-role = クラスでの役割を{ $from ->
    [assistant] アシスタント
    [instructor] 講師
   *[learner] 学習者
    }から{ $to ->
    [assistant] アシスタント
    [instructor] 講師
   *[learner] 学習者
    }に変更しました
