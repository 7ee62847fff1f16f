# 実行レポートの指摘と判定項目。Model-translated.

sentence-gap = {""}

## Findings

finding-platform-error = コードではなく、プラットフォーム側で問題が発生しました。もう一度実行してください。運用担当者向けの情報: { $cause }
finding-compiler-says = { $text }
finding-compile-failed = コンパイルに失敗しました。理由はコンパイラの出力を確認してください。
finding-no-main = main 関数がありません。プログラム全体を書くときは int main() から始めます。
finding-wrong-signature = この演習は { $signature } を呼び出します。引数の型をこのとおりにし、static を付けずに定義してください。
finding-call-failed = { $call } が { $error } で失敗したため、この処理は行われていません。
finding-launch-failed = 起動が { $error } で失敗したため、このカーネルは実行されていません。グリッドとブロックのサイズを確認してください。1 ブロックのスレッド数は最大 1024 です。
finding-kernel-fault = カーネルが { $error } で停止しました。起動はすぐに戻るため、エラーは後の { $call } で初めて現れ、それ以降の呼び出しもすべて失敗します。カーネルがたどるポインタがすべてデバイスポインタか、添字が範囲内かを確認してください。
finding-stack-overflow = ホストのスタック (8 MiB) を使い切りました。大きな配列はヒープ (malloc、new、std::vector) に確保し、再帰が終了することも確認してください。
finding-crash-memory = ホストがアクセスできないメモリに触れました (シグナル { $signal })。cudaMalloc で得たポインタはホストコードから読み書きできません。cudaMemcpy でコピーしてください。心当たりがなければ、範囲外の添字や解放済みのポインタを探してください。
finding-crash-abort = プログラムが異常終了しました。assert の失敗、捕捉されない例外、ヒープの破損のいずれかです。標準エラー出力を確認してください。
finding-crash-arithmetic = ホストで整数のゼロ除算が発生しました。
finding-crash-other = プログラムがシグナル { $signal } で停止しました。値を返すべき関数に return がない場合などに起こります。
finding-unsupported = エミュレータはこの機能にまだ対応していません: { $feature }。コードの誤りではありません。GPU ワーカーなら実行できます。
finding-tampered = プログラムが自身の実行記録を上書きしたため、結果を報告できません。不正なポインタへの書き込みを探してください。
finding-limit-source-size = ソースがコンパイルできる上限の { $limit } を超えています。
finding-limit-compile-time = コンパイルが { $limit } 秒を超えたため中止しました。際限なく展開されるテンプレートやマクロ、巨大なループ展開がないか確認してください。
finding-limit-compile-memory = コンパイラがメモリ ({ $limit }) またはファイルサイズの上限を超えました。初期値付きの巨大な配列や、際限なく展開されるテンプレートやマクロがないか確認してください。
finding-limit-host-time = { $limit } 秒たってもホストの処理が終わらないため停止しました。終わらないループがないか確認してください。
finding-limit-kernel-time = { $backend ->
    [emulator] { $limit } 秒たってもカーネルが終わらないため停止しました。終わらないループがないか確認してください。エミュレータは GPU よりはるかに遅いので、問題サイズを小さくするのも有効です。
   *[gpu] { $limit } 秒たってもカーネルが終わらないため停止しました。終わらないループがないか確認してください。
}
finding-limit-output = 出力が { $limit } を超えたため停止しました。配列全体ではなく、一部の要素やチェックサムを出力してください。
finding-limit-processes = 別のプロセスを起動しようとしました (fork、system、exec)。ここでは許可されていません。スレッドは使えます。
finding-limit-threads = ホストのスレッド数が { $limit } を超えたため停止しました。
finding-limit-cuda-calls = CUDA の呼び出しが { $limit } 回を超えたため停止しました。コピーや起動はもっと大きな単位にまとめてください。
finding-limit-timeline = コピーや起動の回数が多すぎて記録しきれませんでした。もっと大きな単位にまとめてください。
finding-limit-contexts = 2 つ目の CUDA コンテキストを作成しようとしました。ランタイムが用意するコンテキストを使ってください。
finding-limit-host-memory = ホストメモリの使用量が { $limit } を超えたため停止しました。
finding-limit-pinned-memory = { $limit } を超えるピン留めメモリを要求したため停止しました。量を減らすか、使い終わったバッファを解放してください。
finding-limit-managed-memory = { $limit } を超えるマネージドメモリを要求したため停止しました。大きな配列には cudaMalloc を使ってください。
finding-limit-device-memory = { $limit } を超えるデバイスメモリを要求したため停止しました。サイズと、ループ内の cudaMalloc に対応する cudaFree があるかを確認してください。

## What each check looks at

check-output = 出力
check-on-device = GPU での計算
check-bytes = { $direction ->
    [host-to-device] アップロード量
    [device-to-host] ダウンロード量
    [device-to-device] デバイス内のコピー量
   *[host-to-host] ホスト内のコピー量
}
check-copies = { $direction ->
    [host-to-device] アップロード回数
    [device-to-host] ダウンロード回数
    [device-to-device] デバイス内のコピー回数
   *[host-to-host] ホスト内のコピー回数
}
check-kernels = カーネルの起動回数
check-pinned = ピン留めメモリ
check-overlap = オーバーラップ
check-time = 実行時間
check-bandwidth = 帯域幅
check-completed = 最後まで実行
check-inputs = 入力の保持
check-finished = solve 内での完了
check-records = 計測値の妥当性
check-requires-gpu = 実機の GPU

## What each check found

output-right = { $calls ->
    [1] 出力は正しい値です。
   *[other] 毎回新しい入力で { $calls } 回呼び出し、すべて正しい出力でした。
}
output-first-wrong = { $element } が { $actual } になっています。正しくは { $expected } です。
output-first-untouched = { $element } に何も書き込まれていません。正しくは { $expected } です。
output-wrong-line = 出力の { $line } 行目が「{ $actual }」になっています。正しくは「{ $expected }」です。
output-device-error = デバイスが { $error } で失敗したため、出力を確認できません。
output-later-call = これは { $call } 回目の呼び出しで、それまでは正しい出力でした。入力は毎回変わるため、前回の結果は使えません。
output-pattern-single = { $length } 要素のうち、誤りはこの 1 つだけです。
output-pattern-untouched = { $length } 要素のどれにも書き込まれていません。
output-pattern-all = 先頭から末尾まで誤っています。
output-pattern-elements-for-bytes = 正しいのは配列の先頭 1/{ $size } だけで、1 要素は { $size } バイトです。バイト数を渡すところに要素数を渡していませんか。
output-pattern-tail = 先頭の { $first } 要素は正しく、それ以降は添字 { $last } まで誤っています。
output-pattern-stretch = 添字 { $first } から { $last } までが誤りで、ほかは正しい値です。
output-pattern-stride = { $stride } 要素ごとに 1 つ、合計 { $count } 要素が誤っています。
output-pattern-scattered = { $length } 要素のうち { $count } 要素が誤りで、添字 { $first } から { $last } の間に散らばっています。
on-device-right = 答えはカーネルで計算されています。
on-device-needs-no-kernel = カーネルの起動を無効にしても正しい答えが出るため、GPU で計算されていません。
on-device-uploaded = 計算済みの答えをデバイスにアップロードしています。つまりホストで計算されています。
bytes-value = { $direction ->
    [host-to-device] ホストからデバイスへ { $value } をコピーしました。
    [device-to-host] デバイスからホストへ { $value } をコピーしました。
    [device-to-device] デバイス内で { $value } をコピーしました。
   *[host-to-host] ホスト内で { $value } をコピーしました。
}
copies-value = { $direction ->
    [host-to-device] ホストからデバイスへのコピーは { $value } 回でした。
    [device-to-host] デバイスからホストへのコピーは { $value } 回でした。
    [device-to-device] デバイス内のコピーは { $value } 回でした。
   *[host-to-host] ホスト内のコピーは { $value } 回でした。
}
kernels-value = カーネルの起動は { $value } 回でした。
target-exactly = 目標はちょうど { $min } です。
target-at-least = 目標は { $min } 以上です。
target-at-most = 目標は { $max } 以下です。
target-between = 目標は { $min } 以上 { $max } 以下です。
pinned-value = バスを通ったデータのうち { $value }% がピン留めメモリでした。目標は { $min }% 以上です。
overlap-value = 重ねられる時間のうち { $value }% で、コピーとカーネルが同時に動きました。目標は { $min }% 以上です。
time-value = { $time } は模範解答 ({ $reference }) の { $value } 倍です。目標は { $max } 倍以下です。
bandwidth-value = { $rate } GB/s は、このリンクの { $link } GB/s の { $value }% です。目標は { $min }% 以上です。
completed-early = solve の呼び出しがすべて戻る前に、プログラムが終了コード { $code } で終了しました。
completed-code = プログラムの終了コードが 0 ではなく { $code } でした。
inputs-altered = 入力 { $name } が書き換えられています。入力は変更しないでください。
finished-late = solve の外でスレッドがまだ処理を続けていました。戻る前にすべて終えてください。
records-impossible = 記録された時間がバスの物理的な上限より速いため、採点できません。
requires-gpu-missing = この演習は実機の GPU でのみ合格できます。今回はエミュレータで実行されました。
