<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name></name>
    <message>
        <source>With fewer than {n} training rows to learn a distance from, this is textbook kNN.</source>
        <translation>训练数据不足 {n} 行，无法从中学习距离，因此改用经典 kNN。</translation>
    </message>
    <message>
        <source>k is lowered from {k} to 1, because there is only one training row.</source>
        <translation>训练数据只有一行，k 已从 {k} 降为 1。</translation>
    </message>
    <message>
        <source>k is lowered from {k} to {n}, because there are only {n} training rows.</source>
        <translation>训练数据只有 {n} 行，k 已从 {k} 降为 {n}。</translation>
    </message>
    <message>
        <source>k = {k} was chosen from the training rows alone.</source>
        <translation>k = {k}，仅根据训练数据选出。</translation>
    </message>
    <message>
        <source>Each fold chose its k from its own training rows: from {k} to {most}.</source>
        <translation>每一折仅根据自己的训练数据选 k，选出的值在 {k} 到 {most} 之间。</translation>
    </message>
    <message>
        <source>Tested but never seen in training, so always wrong: {classes}.</source>
        <translation>以下类别只出现在测试中，训练时从未见过，因此必然判错：{classes}。</translation>
    </message>
    <message>
        <source>A test needs at least two rows.</source>
        <translation>测试至少需要两行数据。</translation>
    </message>
    <message>
        <source>The first rows lack some classes, so the rows seem sorted. Test a random share.</source>
        <translation>开头几行缺少某些类别，表格似乎是排过序的。请改为随机抽取一部分测试。</translation>
    </message>
    <message>
        <source>There are only {n} rows, so the test has {n} folds.</source>
        <translation>数据只有 {n} 行，因此测试分为 {n} 折。</translation>
    </message>
    <message>
        <source>A test needs at least two groups, and all rows are in one.</source>
        <translation>测试至少需要两个分组，但所有行都在同一组。</translation>
    </message>
    <message>
        <source>The groups are too many to leave out singly, so they go in {n} folds.</source>
        <translation>分组太多，无法逐组留出，因此分为 {n} 折。</translation>
    </message>
    <message>
        <source>There are only {n} groups, so the test has {n} folds.</source>
        <translation>只有 {n} 个分组，因此测试分为 {n} 折。</translation>
    </message>
    <message>
        <source>{n} groups</source>
        <translation>{n} 个分组</translation>
    </message>
    <message>
        <source>{share} of {rows} leaves nothing to test, or nothing to learn from.</source>
        <translation>从 {rows}中留出 {share}，测试集或训练集会是空的。</translation>
    </message>
    <message>
        <source>Too rare to be in each of the {folds} folds: {classes}.</source>
        <translation>以下类别样本太少，无法分到全部 {folds} 折中：{classes}。</translation>
    </message>
    <message>
        <source>Still missing from the book’s data: {files}. Add them too, or download them.</source>
        <translation>书中的数据还缺少：{files}。请一并添加，或直接下载。</translation>
    </message>
    <message>
        <source>The book’s files are not in {name}. Choose the folder that holds datingTestSet2.txt and digits.zip; the book calls it Ch02.</source>
        <translation>{name} 中没有书中的文件。请选择包含 datingTestSet2.txt 和 digits.zip 的文件夹，书中称为 Ch02。</translation>
    </message>
    <message>
        <source>{name} is not the book’s {original}: its content differs. Use an unchanged copy, or download the book’s data.</source>
        <translation>{name} 的内容与书中的 {original} 不同。请使用未改动的副本，或下载书中的数据。</translation>
    </message>
    <message>
        <source>{path} is damaged. Get the book’s files again with “knn-desktop data get” or “knn-desktop data add PATH”.</source>
        <translation>{path} 已损坏。请用“knn-desktop data get”或“knn-desktop data add PATH”重新获取书中的文件。</translation>
    </message>
    <message>
        <source>{name} needs the book’s files. Download them with “knn-desktop data get”, or take them from a folder with “knn-desktop data add PATH”.</source>
        <translation>{name} 需要书中的文件。请用“knn-desktop data get”下载，或用“knn-desktop data add PATH”从文件夹添加。</translation>
    </message>
    <message>
        <source>{column} is unused. {reason}</source>
        <translation>未使用 {column}。{reason}</translation>
    </message>
    <message>
        <source>{n} columns are unused.</source>
        <translation>有 {n} 列未使用。</translation>
    </message>
    <message>
        <source>{name} is a table: its metric is learned, euclidean or manhattan.</source>
        <translation>{name} 是表格，距离应为 learned、euclidean 或 manhattan。</translation>
    </message>
    <message>
        <source>{name} holds images: its metric is shape or pixels.</source>
        <translation>{name} 是图像集，距离应为 shape 或 pixels。</translation>
    </message>
    <message>
        <source>{name} is one of the data files. Save under another name.</source>
        <translation>{name} 是正在使用的数据文件。请换一个名称保存。</translation>
    </message>
    <message>
        <source>Results are saved as CSV, which spreadsheets open. Save as {name}.</source>
        <translation>结果以 CSV 格式保存，电子表格可以直接打开。请保存为 {name}。</translation>
    </message>
    <message>
        <source>There is no file or folder {name}.</source>
        <translation>找不到文件或文件夹 {name}。</translation>
    </message>
    <message>
        <source>Could not read {name}: {reason}.</source>
        <translation>无法读取 {name}：{reason}。</translation>
    </message>
    <message>
        <source>Could not unpack {name}: it is damaged, cut short or locked with a password.</source>
        <translation>无法解压 {name}：文件已损坏、不完整或设有密码。</translation>
    </message>
    <message>
        <source>{name} has no folder called {folder}.</source>
        <translation>{name} 中没有名为 {folder} 的文件夹。</translation>
    </message>
    <message>
        <source>{name} is not an IDX file of labels.</source>
        <translation>{name} 不是 IDX 标签文件。</translation>
    </message>
    <message>
        <source>{name} has {n} labels, but {images} has {count} images.</source>
        <translation>{name} 有 {n} 个标签，但 {images} 有 {count} 幅图像。</translation>
    </message>
    <message>
        <source>{name} holds only labels. Open the images file that goes with it.</source>
        <translation>{name} 只含标签。请打开与它配套的图像文件。</translation>
    </message>
    <message>
        <source>{name} holds no images.</source>
        <translation>{name} 中没有图像。</translation>
    </message>
    <message>
        <source>The labels of {name} cannot be found. Put “images” in its name, and “labels” in the same place in the name of the labels file.</source>
        <translation>找不到 {name} 的标签。请在它的文件名中写上“images”，并在标签文件名的相同位置写上“labels”。</translation>
    </message>
    <message>
        <source>The labels of {name} are missing. Put {labels} in the same folder.</source>
        <translation>缺少 {name} 的标签。请把 {labels} 放在同一文件夹中。</translation>
    </message>
    <message>
        <source>{name} is cut short. Download it again.</source>
        <translation>{name} 不完整。请重新下载。</translation>
    </message>
    <message>
        <source>{name} is longer than its header says. Download it again.</source>
        <translation>{name} 比文件头声明的更长。请重新下载。</translation>
    </message>
    <message>
        <source>{name} has no class. Name every file like 7_1.png, with the class first, or put every file in a folder named after its class.</source>
        <translation>{name} 没有类别。请把每个文件命名为 7_1.png 的形式（类别在前），或放入以类别命名的文件夹。</translation>
    </message>
    <message>
        <source>The classes are the names of the folders, not of the files.</source>
        <translation>类别取自文件夹名，而不是文件名。</translation>
    </message>
    <message>
        <source>The classes come from the names of the files, such as “{label}” in {name}, and not from the folders. To use the folders, name the files 1.png, 2.png and so on.</source>
        <translation>类别取自文件名（例如 {name} 中的“{label}”），而不是文件夹名。若要按文件夹分类，请把文件命名为 1.png、2.png 等。</translation>
    </message>
    <message>
        <source>Every image has the same class: {label}.</source>
        <translation>所有图像的类别都相同：{label}。</translation>
    </message>
    <message>
        <source>{name} is damaged, or is not a PNG, JPEG or BMP picture. Save it again in one of those formats.</source>
        <translation>{name} 已损坏，或不是 PNG、JPEG、BMP 图片。请另存为其中一种格式。</translation>
    </message>
    <message>
        <source>{name} is one image with no class. For a set of images, open a folder, a zip, an optdigits file or an IDX file.</source>
        <translation>{name} 是一幅没有类别的图像。要打开图像集，请选择文件夹、zip、optdigits 文件或 IDX 文件。</translation>
    </message>
    <message>
        <source>All the parts of {name} were read as one set. To use one, open {example}.</source>
        <translation>{name} 的各个部分已合并为一个数据集。如只用其中之一，请打开 {example}。</translation>
    </message>
    <message>
        <source>{n} file was left out: it is not a drawing or a PNG, JPEG or BMP picture.</source>
        <translation>已略过 {n} 个文件：既不是点阵文本，也不是 PNG、JPEG 或 BMP 图片。</translation>
    </message>
    <message>
        <source>{n} files were left out: they are not drawings or PNG, JPEG or BMP pictures.</source>
        <translation>已略过 {n} 个文件：既不是点阵文本，也不是 PNG、JPEG 或 BMP 图片。</translation>
    </message>
    <message>
        <source>{name} holds IDX files. Open the images file itself, such as {example}.</source>
        <translation>{name} 中是 IDX 文件。请直接打开图像文件，例如 {example}。</translation>
    </message>
    <message>
        <source>{name} holds no drawings (such as 7_1.txt) and no PNG, JPEG or BMP pictures.</source>
        <translation>{name} 中没有点阵文本（如 7_1.txt），也没有 PNG、JPEG 或 BMP 图片。</translation>
    </message>
    <message>
        <source>{name} is too long to be a drawing, which is 32 lines of 32 0s and 1s.</source>
        <translation>{name} 太长，不是点阵文本。点阵文本共 32 行，每行 32 个 0 或 1。</translation>
    </message>
    <message>
        <source>{name} is empty. A drawing is 32 lines of 32 0s and 1s.</source>
        <translation>{name} 是空的。点阵文本共 32 行，每行 32 个 0 或 1。</translation>
    </message>
    <message>
        <source>{name}, line {line}: a drawing has only 32 lines. Remove the extra ones.</source>
        <translation>{name} 第 {line} 行：点阵文本只有 32 行。请删除多余的行。</translation>
    </message>
    <message>
        <source>{name}, line {line}: a label must follow every 32 lines.</source>
        <translation>{name} 第 {line} 行：每 32 行之后必须有一个标签。</translation>
    </message>
    <message>
        <source>{name} ends in the middle of image {n}. Copy the file again.</source>
        <translation>{name} 在第 {n} 幅图像中途结束。请重新复制该文件。</translation>
    </message>
    <message>
        <source>The header of {name} counts {declared} images, but the file holds {n}.</source>
        <translation>{name} 的文件头声明有 {declared} 幅图像，实际为 {n} 幅。</translation>
    </message>
    <message>
        <source>{name}, line {line}: found {character}, but a drawing holds only 0 and 1.</source>
        <translation>{name} 第 {line} 行：出现了 {character}，但点阵文本只能包含 0 和 1。</translation>
    </message>
    <message>
        <source>{name}, line {line}: a line of a drawing has 32 cells, not {n}.</source>
        <translation>{name} 第 {line} 行：点阵文本每行应有 32 格，而不是 {n} 格。</translation>
    </message>
    <message>
        <source>{name}, line {line}: this line is missing. A drawing has 32 lines, and this has {n}.</source>
        <translation>{name} 缺少第 {line} 行。点阵文本应有 32 行，此文件只有 {n} 行。</translation>
    </message>
    <message>
        <source>{n} MB a file, unpacked</source>
        <translation>每个文件 {n} MB（解压后）</translation>
    </message>
    <message>
        <source>{n} columns</source>
        <translation>{n} 列</translation>
    </message>
    <message>
        <source>{n} million rows</source>
        <translation>{n},000,000 行</translation>
    </message>
    <message>
        <source>{n} million cells</source>
        <translation>{n},000,000 个单元格</translation>
    </message>
    <message>
        <source>{n} classes</source>
        <translation>{n} 个类别</translation>
    </message>
    <message>
        <source>{n} images</source>
        <translation>{n} 幅图像</translation>
    </message>
    <message>
        <source>{n} megapixels a picture</source>
        <translation>每张图片 {n} 百万像素</translation>
    </message>
    <message>
        <source>{name} is too large: the limit is {limit}.</source>
        <translation>{name} 太大：上限为 {limit}。</translation>
    </message>
    <message>
        <source>{column} is constant in the training rows, so it is unused.</source>
        <translation>{column} 在训练数据中只有一个值，因此未使用。</translation>
    </message>
    <message>
        <source>The drawing is blank.</source>
        <translation>笔迹是空白的。</translation>
    </message>
    <message>
        <source>This looks like none of the examples.</source>
        <translation>这与任何样本都不像。</translation>
    </message>
    <message>
        <source>{column} is out of range: {value} is not between {low} and {high}.</source>
        <translation>{column} 超出范围：{value} 不在 {low} 与 {high} 之间。</translation>
    </message>
    <message>
        <source>{column} is missing, so the typical value stands in: {fill}.</source>
        <translation>{column} 缺失，已用典型值代替：{fill}。</translation>
    </message>
    <message>
        <source>Character {n}, “{label}”, is doubtful.</source>
        <translation>第 {n} 个字符“{label}”没有把握。</translation>
    </message>
    <message>
        <source>{column} is out of range: the training rows go from {low} to {high}.</source>
        <translation>{column} 超出范围：训练数据介于 {low} 与 {high} 之间。</translation>
    </message>
    <message>
        <source>{column} has a value that no training row has.</source>
        <translation>{column} 的取值未在训练数据中出现过。</translation>
    </message>
    <message>
        <source>Four points</source>
        <translation>四个点</translation>
    </message>
    <message>
        <source>The book’s opening example: two points of class A and two of class B.</source>
        <translation>书中的第一个例子：A 类和 B 类各两个点。</translation>
    </message>
    <message>
        <source>Generated dating profiles</source>
        <translation>模拟约会数据</translation>
    </message>
    <message>
        <source>1,000 generated profiles in the style of the book’s. They are not real people.</source>
        <translation>仿照书中数据生成的 1,000 条记录，并非真人。</translation>
    </message>
    <message>
        <source>Built-in digits</source>
        <translation>内置数字</translation>
    </message>
    <message>
        <source>4,000 handwritten digits from MNIST, and generated pen styles.</source>
        <translation>4,000 个 MNIST 手写数字，以及生成的各种写法。</translation>
    </message>
    <message>
        <source>Built-in test digits</source>
        <translation>内置测试数字</translation>
    </message>
    <message>
        <source>1,000 other handwritten digits from MNIST.</source>
        <translation>另外 1,000 个 MNIST 手写数字。</translation>
    </message>
    <message>
        <source>Palmer penguins</source>
        <translation>帕尔默企鹅</translation>
    </message>
    <message>
        <source>Measurements of 344 penguins of three species.</source>
        <translation>三种企鹅共 344 只的测量数据。</translation>
    </message>
    <message>
        <source>Diabetes progression</source>
        <translation>糖尿病病情进展</translation>
    </message>
    <message>
        <source>442 patients, and how far their diabetes had progressed a year later: an amount.</source>
        <translation>442 名患者及其一年后的病情进展程度，用于预测数值。</translation>
    </message>
    <message>
        <source>The book’s dating profiles</source>
        <translation>书中的约会数据</translation>
    </message>
    <message>
        <source>The 1,000 profiles of chapter 2 of Machine Learning in Action.</source>
        <translation>《机器学习实战》第 2 章的 1,000 条记录。</translation>
    </message>
    <message>
        <source>The book’s training digits</source>
        <translation>书中的训练数字</translation>
    </message>
    <message>
        <source>The 1,934 training digits of chapter 2 of Machine Learning in Action.</source>
        <translation>《机器学习实战》第 2 章的 1,934 个训练数字。</translation>
    </message>
    <message>
        <source>The book’s test digits</source>
        <translation>书中的测试数字</translation>
    </message>
    <message>
        <source>The 946 test digits of chapter 2 of Machine Learning in Action.</source>
        <translation>《机器学习实战》第 2 章的 946 个测试数字。</translation>
    </message>
    <message>
        <source>{name} is a set of images, not a table.</source>
        <translation>{name} 是图像集，不是表格。</translation>
    </message>
    <message>
        <source>There is no data set called {name}. “knn-desktop data list” names them.</source>
        <translation>没有名为 {name} 的数据集。可用“knn-desktop data list”查看。</translation>
    </message>
    <message>
        <source>not at all</source>
        <translation>不喜欢</translation>
    </message>
    <message>
        <source>in small doses</source>
        <translation>魅力一般</translation>
    </message>
    <message>
        <source>in large doses</source>
        <translation>极具魅力</translation>
    </message>
    <message>
        <source>{name} holds images, which have no columns to choose.</source>
        <translation>{name} 是图像集，没有可选的列。</translation>
    </message>
    <message>
        <source>{name} is not a set of images.</source>
        <translation>{name} 不是图像集。</translation>
    </message>
    <message>
        <source>{name} is missing or damaged, so its data cannot be read.</source>
        <translation>{name} 不存在或已损坏，无法读取其中的数据。</translation>
    </message>
    <message>
        <source>You chose it.</source>
        <translation>由你指定。</translation>
    </message>
    <message>
        <source>{name} holds images: give a drawing or a picture.</source>
        <translation>{name} 是图像集：请提供点阵文本或图片。</translation>
    </message>
    <message>
        <source>Give one value for each of these, with commas between: {columns}.</source>
        <translation>请为以下各列各给一个值，用逗号分隔：{columns}。</translation>
    </message>
    <message>
        <source>{name} cannot be a test set: it has no values in a column “{column}”.</source>
        <translation>{name} 不能用作测试集：其中没有“{column}”列的值。</translation>
    </message>
    <message>
        <source>{n} row of the test set has no target value and is not tested.</source>
        <translation>测试集中有 {n} 行没有目标值，未参与测试。</translation>
    </message>
    <message>
        <source>{n} rows of the test set have no target value and are not tested.</source>
        <translation>测试集中有 {n} 行没有目标值，未参与测试。</translation>
    </message>
    <message>
        <source>{name} holds images. These examples need a table.</source>
        <translation>{name} 中是图像，而这些样本需要表格。</translation>
    </message>
    <message>
        <source>Row {row}</source>
        <translation>第 {row} 行</translation>
    </message>
    <message>
        <source>kNN test of {name}</source>
        <translation>{name} 的 kNN 测试</translation>
    </message>
    <message>
        <source>Target</source>
        <translation>目标列</translation>
    </message>
    <message>
        <source>Classes</source>
        <translation>各类别</translation>
    </message>
    <message>
        <source>Examples</source>
        <translation>样本</translation>
    </message>
    <message>
        <source>Features</source>
        <translation>特征</translation>
    </message>
    <message>
        <source>Tested on</source>
        <translation>测试方式</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>The command that repeats this test</source>
        <translation>重复此测试的命令</translation>
    </message>
    <message>
        <source>First save the pasted table as {name}.</source>
        <translation>请先把粘贴的表格保存为 {name}。</translation>
    </message>
    <message>
        <source>Confusion matrix</source>
        <translation>混淆矩阵</translation>
    </message>
    <message>
        <source>Rows are real classes; columns are predicted.</source>
        <translation>行是实际类别，列是预测类别。</translation>
    </message>
    <message>
        <source>How much each column counts</source>
        <translation>各列的重要性</translation>
    </message>
    <message>
        <source>Case</source>
        <translation>样本</translation>
    </message>
    <message>
        <source>Real</source>
        <translation>实际</translation>
    </message>
    <message>
        <source>Predicted</source>
        <translation>预测</translation>
    </message>
    <message>
        <source>Vote share</source>
        <translation>得票率</translation>
    </message>
    <message>
        <source>Range</source>
        <translation>预测区间</translation>
    </message>
    <message>
        <source>Mistakes</source>
        <translation>判错的样本</translation>
    </message>
    <message>
        <source>Outside their range</source>
        <translation>落在预测区间之外的样本</translation>
    </message>
    <message>
        <source>and {n} more</source>
        <translation>另有 {n} 个</translation>
    </message>
    <message>
        <source>Could not save {name}: {reason}.</source>
        <translation>无法保存 {name}：{reason}。</translation>
    </message>
    <message>
        <source>Could not replace {name}. If it is open in Excel or another program, close it there and save again, or choose another name.</source>
        <translation>无法替换 {name}。如果它正在 Excel 或其他程序中打开，请关闭后再保存，或换一个名称。</translation>
    </message>
    <message>
        <source>{name} has no column to measure by. Make at least one column a feature.</source>
        <translation>{name} 没有可用来计算距离的列。请至少把一列设为特征。</translation>
    </message>
    <message>
        <source>{name} has only one column. Choose another separator, or split the text into columns in your spreadsheet.</source>
        <translation>{name} 只有一列。请选择其他分隔符，或先在电子表格中把文本分列。</translation>
    </message>
    <message>
        <source>{name}: no row has a class in {column}. Choose another column.</source>
        <translation>{name}：{column} 中没有任何一行带有类别。请另选一列。</translation>
    </message>
    <message>
        <source>{name} has no target. Choose the column to predict.</source>
        <translation>{name} 没有目标列。请选择要预测的列。</translation>
    </message>
    <message>
        <source>Every row of {name} is left out. Put some back.</source>
        <translation>{name} 的所有行都被排除了。请恢复一些。</translation>
    </message>
    <message>
        <source>{n} row has no target value, so it is set aside. It can be predicted.</source>
        <translation>有 {n} 行没有目标值，未用作样本，但可以对它进行预测。</translation>
    </message>
    <message>
        <source>{n} rows have no target value, so they are set aside. They can be predicted.</source>
        <translation>有 {n} 行没有目标值，未用作样本，但可以对它们进行预测。</translation>
    </message>
    <message>
        <source>You left {n} row out of the examples.</source>
        <translation>你已从样本中排除 {n} 行。</translation>
    </message>
    <message>
        <source>You left {n} rows out of the examples.</source>
        <translation>你已从样本中排除 {n} 行。</translation>
    </message>
    <message>
        <source>{name}: {column} has too many different values to be a class: the limit is {n} classes. Group its values, or choose another target.</source>
        <translation>{name}：{column} 的不同取值太多，不能作为类别（上限为 {n} 类）。请合并一些取值，或另选目标列。</translation>
    </message>
    <message>
        <source>Every row has the same class in {column}, so every answer will be the same.</source>
        <translation>所有行的 {column} 都是同一类别，因此答案总是相同。</translation>
    </message>
    <message>
        <source>“{text}” counts as a class of {column}. If it means “no class”, empty those cells.</source>
        <translation>“{text}”被当作 {column} 的一个类别。如果它表示“没有类别”，请清空这些单元格。</translation>
    </message>
    <message>
        <source>{name}: no row has a single 1 in {columns}, so they are not one class.</source>
        <translation>{name}：没有哪一行在 {columns} 中恰好有一个 1，因此这几列不能合成一个类别列。</translation>
    </message>
    <message>
        <source>{name}: {column} has no numbers. Make it a category, or leave it unused.</source>
        <translation>{name}：{column} 中没有数值。请把类型改为“分类”，或不使用这一列。</translation>
    </message>
    <message>
        <source>{name}: only some amounts in {column} are marked CR, so the others may be debits. Write debits with a minus sign or DR.</source>
        <translation>{name}：{column} 中只有部分金额标有 CR，其余的可能是支出。请给支出加上负号或 DR。</translation>
    </message>
    <message>
        <source>{cell} → {name}</source>
        <translation>{cell} → “{name}”</translation>
    </message>
    <message>
        <source>The values of {column} are read as numbers, without their “{unit}”.</source>
        <translation>{column} 的值已去掉“{unit}”并按数值读取。</translation>
    </message>
    <message>
        <source>{name}: {column} has more than {n} categories. Leave it unused.</source>
        <translation>{name}：{column} 的取值超过 {n} 种。请不要使用这一列。</translation>
    </message>
    <message>
        <source>{n} cell of {column} was merged with another spelling of the same value. To undo this, turn off merging of spellings.</source>
        <translation>{column} 中有 {n} 个单元格已与同一取值的其他写法合并。如需撤销，请关闭“合并不同写法”。</translation>
    </message>
    <message>
        <source>{n} cells of {column} were merged with other spellings of the same values. To undo this, turn off merging of spellings.</source>
        <translation>{column} 中有 {n} 个单元格已与同一取值的其他写法合并。如需撤销，请关闭“合并不同写法”。</translation>
    </message>
    <message>
        <source>A number such as {text} can be read in two ways. “{mark}” was taken as the decimal mark; if that is wrong, choose the other.</source>
        <translation>{text} 这样的数有两种读法。现以“{mark}”为小数点；如果不对，请改选另一个。</translation>
    </message>
    <message>
        <source>It stands above the data, like a title or a row of units.</source>
        <translation>位于数据上方，像是标题或单位行。</translation>
    </message>
    <message>
        <source>It looks like a total, a statistic or a footnote.</source>
        <translation>像是合计、统计量或脚注。</translation>
    </message>
    <message>
        <source>It looks like a comment or a heading.</source>
        <translation>像是注释或小标题。</translation>
    </message>
    <message>
        <source>It repeats the header.</source>
        <translation>与表头重复。</translation>
    </message>
    <message>
        <source>It starts another table, which is skipped with it.</source>
        <translation>另一个表格从这里开始，已一并跳过。</translation>
    </message>
    <message>
        <source>It has the wrong number of cells.</source>
        <translation>单元格数目不对。</translation>
    </message>
    <message>
        <source>{name}, line {line}: the header comes again with its columns in another order. Put the columns of both parts in one order.</source>
        <translation>{name} 第 {line} 行：表头再次出现，但列的顺序不同。请统一两部分的列顺序。</translation>
    </message>
    <message>
        <source>{name}, line {line}: this row has {cells} cells, but others have {width}. Correct the rows, or choose another separator.</source>
        <translation>{name} 第 {line} 行有 {cells} 个单元格，而其他行有 {width} 个。请修正这些行，或另选分隔符。</translation>
    </message>
    <message>
        <source>Another table starts on line {line}. Only the rows above it were read.</source>
        <translation>从第 {line} 行起是另一个表格，只读取了它上方的行。</translation>
    </message>
    <message>
        <source>{n} line was skipped as a title, comment, units, total or repeated header.</source>
        <translation>已跳过 {n} 行标题、注释、单位、合计或重复的表头。</translation>
    </message>
    <message>
        <source>{n} lines were skipped as titles, comments, units, totals or repeated headers.</source>
        <translation>已跳过 {n} 行标题、注释、单位、合计或重复的表头。</translation>
    </message>
    <message>
        <source>Line {line} was left out, as it has the wrong number of cells.</source>
        <translation>第 {line} 行的单元格数目不对，已略过。</translation>
    </message>
    <message>
        <source>{n} lines were left out, as they have the wrong number of cells; see line {line}.</source>
        <translation>有 {n} 行的单元格数目不对，已略过；参见第 {line} 行。</translation>
    </message>
    <message>
        <source>Line {line} says “{text}”, but does not match the rows above, so it counts as a row. If it only sums them up, delete it.</source>
        <translation>第 {line} 行写着“{text}”，但与上方各行对不上，因此仍当作数据行。如果它只是汇总，请删除。</translation>
    </message>
    <message>
        <source>The file holds several tables; “{sheet}” was read.</source>
        <translation>文件中有多个表格，读取的是“{sheet}”。</translation>
    </message>
    <message>
        <source>{n} row has a weight, which is ignored: every row counts once.</source>
        <translation>有 {n} 行带有权重，已忽略：每行只计一次。</translation>
    </message>
    <message>
        <source>{n} rows have weights, which are ignored: every row counts once.</source>
        <translation>有 {n} 行带有权重，已忽略：每行只计一次。</translation>
    </message>
    <message>
        <source>{n} row ends early; its last cells count as missing.</source>
        <translation>有 {n} 行提前结束，末尾的单元格按缺失处理。</translation>
    </message>
    <message>
        <source>{n} rows end early; their last cells count as missing.</source>
        <translation>有 {n} 行提前结束，末尾的单元格按缺失处理。</translation>
    </message>
    <message>
        <source>Line {line}</source>
        <translation>文件第 {line} 行</translation>
    </message>
    <message>
        <source>{name}: the header on line {line} has {names} names, but the rows have {cells} cells. Name every column; if the numbers hold commas, save with semicolons.</source>
        <translation>{name}：第 {line} 行的表头有 {names} 个列名，但数据行有 {cells} 个单元格。请为每列命名；如果数值中含逗号，请用分号分隔保存。</translation>
    </message>
    <message>
        <source>{name} is too large: a sheet has cells as far out as row {row} and column {column}, beyond the limit for a nearly empty sheet. Delete the stray cells.</source>
        <translation>{name} 太大：某个工作表几乎是空的，单元格却远至第 {row} 行、第 {column} 列，超出上限。请删除这些零散的单元格。</translation>
    </message>
    <message>
        <source>Line {line}, {column}: “{text}” cannot be read, so it counts as missing.</source>
        <translation>第 {line} 行，{column}：无法读取“{text}”，按缺失处理。</translation>
    </message>
    <message>
        <source>{n} cells of {column} cannot be read, so they count as missing; the first is “{text}” on line {line}.</source>
        <translation>{column} 中有 {n} 个单元格无法读取，按缺失处理；第一个是第 {line} 行的“{text}”。</translation>
    </message>
    <message>
        <source>Row {row}, {column}: {text} is far from the rest of its column. Check it.</source>
        <translation>第 {row} 行，{column}：{text} 与该列的其他值相差很大，请核对。</translation>
    </message>
    <message>
        <source>{n} values are far from the rest of their column, such as {text} in {column}, row {row}. They are used as written; if they mean “no value”, empty them.</source>
        <translation>有 {n} 个值与同列的其他值相差很大，例如第 {row} 行 {column} 中的 {text}。它们仍按原值使用；如果表示“没有数据”，请清空。</translation>
    </message>
    <message>
        <source>Row {row}, {column}: “{text}” counts as the limit that it names.</source>
        <translation>第 {row} 行，{column}：“{text}”按其中的界限值计算。</translation>
    </message>
    <message>
        <source>{n} cells such as “{text}” in {column} count as the limit that they name.</source>
        <translation>{column} 中有 {n} 个“{text}”这样的单元格，按其中的界限值计算。</translation>
    </message>
    <message>
        <source>{n} cell is missing. Its row is still used.</source>
        <translation>有 {n} 个缺失值，所在的行仍会使用。</translation>
    </message>
    <message>
        <source>{n} cells are missing. Their rows are still used.</source>
        <translation>有 {n} 个缺失值，所在的行仍会使用。</translation>
    </message>
    <message>
        <source>{name}: the dates in {column} could have the day or the month first, so they cannot be used. Write them as 2024-01-31.</source>
        <translation>{name}：无法判断 {column} 中的日期是日在前还是月在前，因此不能使用。请写成 2024-01-31 的形式。</translation>
    </message>
    <message>
        <source>{name} has no rows of data. Choose another file.</source>
        <translation>{name} 中没有数据行。请另选文件。</translation>
    </message>
    <message>
        <source>{name} has no sheet or file called “{sheet}”. It has: {sheets}.</source>
        <translation>{name} 中没有名为“{sheet}”的工作表或文件，只有：{sheets}。</translation>
    </message>
    <message>
        <source>{name} is too large for the memory that is free. Try a smaller table.</source>
        <translation>可用内存不足以打开 {name}。请换一个较小的表格。</translation>
    </message>
    <message>
        <source>No training row has “{text}” in {column}.</source>
        <translation>训练数据的 {column} 中没有“{text}”。</translation>
    </message>
    <message>
        <source>{n} cells of {column} hold a category that no training row has, such as “{text}”.</source>
        <translation>{column} 中有 {n} 个单元格的取值未在训练数据中出现过，例如“{text}”。</translation>
    </message>
    <message>
        <source>The columns of {name} were matched by their order, not by name.</source>
        <translation>{name} 的各列是按顺序而不是按名称对应的。</translation>
    </message>
    <message>
        <source>{name} lacks columns that the training table uses: {columns}. Add them, or leave them unused.</source>
        <translation>{name} 缺少训练表格用到的列：{columns}。请补上这些列，或把它们设为不使用。</translation>
    </message>
    <message>
        <source>{name} has {n} columns, but {needed} are needed, in this order: {columns}.</source>
        <translation>{name} 有 {n} 列，但需要 {needed} 列，顺序为：{columns}。</translation>
    </message>
    <message>
        <source>{name}: {column} holds no numbers, but {feature} needs them. Check the columns.</source>
        <translation>{name}：{column} 中没有数值，而 {feature} 需要数值。请核对各列。</translation>
    </message>
    <message>
        <source>{name}: {column} needs dates such as 2024-01-31.</source>
        <translation>{name}：{column} 需要 2024-01-31 这样的日期。</translation>
    </message>
    <message>
        <source>{name}: {problem}</source>
        <translation>{name}：{problem}</translation>
    </message>
    <message>
        <source>Only one of the two tables has % signs in {column}: 5% was matched with {n}.</source>
        <translation>两个表格中只有一个的 {column} 带 % 号：已把 5% 视为 {n}。</translation>
    </message>
    <message>
        <source>“{text}” in {column} cannot be read, so it counts as missing.</source>
        <translation>无法读取 {column} 中的“{text}”，按缺失处理。</translation>
    </message>
    <message>
        <source>{column} needs a date such as 2024-01-31, not “{text}”.</source>
        <translation>{column} 需要 2024-01-31 这样的日期，而不是“{text}”。</translation>
    </message>
    <message>
        <source>{column} needs a time such as 14:30, not “{text}”.</source>
        <translation>{column} 需要 14:30 这样的时间，而不是“{text}”。</translation>
    </message>
    <message>
        <source>{column} needs a number such as 12.5, not “{text}”.</source>
        <translation>{column} 需要 12.5 这样的数值，而不是“{text}”。</translation>
    </message>
    <message>
        <source>… and {n} more</source>
        <translation>……另有 {n} 项</translation>
    </message>
    <message>
        <source>{column} holds percentages: 5% counts as 0.05.</source>
        <translation>{column} 是百分数：5% 按 0.05 计。</translation>
    </message>
    <message>
        <source>{column} holds times, which are compared as hours: 1:30:00 counts as 1.5.</source>
        <translation>{column} 是时间，按小时比较：1:30:00 按 1.5 计。</translation>
    </message>
    <message>
        <source>Line {line}: {text}</source>
        <translation>第 {line} 行：{text}</translation>
    </message>
    <message>
        <source>{name} is not a file. Choose a table.</source>
        <translation>{name} 不是文件。请选择一个表格。</translation>
    </message>
    <message>
        <source>Could not open {name}: {reason}.</source>
        <translation>无法打开 {name}：{reason}。</translation>
    </message>
    <message>
        <source>Pasted table</source>
        <translation>粘贴的表格</translation>
    </message>
    <message>
        <source>The decimal mark must be a point or a comma.</source>
        <translation>小数点必须是句点或逗号。</translation>
    </message>
    <message>
        <source>{name} is in the {format} format, which this program does not read. Save it as CSV or xlsx.</source>
        <translation>{name} 是 {format} 格式，本程序无法读取。请另存为 CSV 或 xlsx。</translation>
    </message>
    <message>
        <source>The separator must be one character, such as a comma.</source>
        <translation>分隔符必须是单个字符，例如逗号。</translation>
    </message>
    <message>
        <source>The text was read as {encoding}. If it looks wrong, choose another encoding.</source>
        <translation>文本按 {encoding} 读取。如有乱码，请另选编码。</translation>
    </message>
    <message>
        <source>You left it out.</source>
        <translation>你已设为不使用。</translation>
    </message>
    <message>
        <source>It is an id that repeats, so a test keeps its rows together.</source>
        <translation>这是重复出现的编号，测试时同一编号的行不会被拆开。</translation>
    </message>
    <message>
        <source>{column} is the target, so it cannot be left out or be the group.</source>
        <translation>{column} 是目标列，不能设为不使用，也不能用于分组。</translation>
    </message>
    <message>
        <source>It stands apart from the table, beside only a few rows.</source>
        <translation>这一列与表格不相连，且只有少数几行有内容。</translation>
    </message>
    <message>
        <source>{name} has no column “{column}”. Give a number from 1 to {n}, or one of: {names}.</source>
        <translation>{name} 中没有“{column}”列。请给出 1 到 {n} 之间的序号，或以下名称之一：{names}。</translation>
    </message>
    <message>
        <source>The file marks it as text or as not to be used.</source>
        <translation>文件把这一列标记为文本或不使用。</translation>
    </message>
    <message>
        <source>SPSS adds it to mark the selected rows.</source>
        <translation>这是 SPSS 为标记所选行而添加的列。</translation>
    </message>
    <message>
        <source>Its dates could have the day or the month first. Write them as 2024-01-31.</source>
        <translation>无法判断日期是日在前还是月在前。请写成 2024-01-31 的形式。</translation>
    </message>
    <message>
        <source>The file declares its type.</source>
        <translation>文件声明了这一列的类型。</translation>
    </message>
    <message>
        <source>It holds ticks, so an empty cell is a category of its own.</source>
        <translation>内容是勾选标记，因此空单元格自成一类。</translation>
    </message>
    <message>
        <source>It holds dates, which are compared as days.</source>
        <translation>内容是日期，按天数比较。</translation>
    </message>
    <message>
        <source>It holds numbers.</source>
        <translation>内容是数值。</translation>
    </message>
    <message>
        <source>It holds categories.</source>
        <translation>内容是分类取值。</translation>
    </message>
    <message>
        <source>The file declares it as the target.</source>
        <translation>文件声明这一列是目标列。</translation>
    </message>
    <message>
        <source>Its name suggests the target.</source>
        <translation>从列名看，像是目标列。</translation>
    </message>
    <message>
        <source>It is the last column that could serve.</source>
        <translation>这是最后一个适合作目标的列。</translation>
    </message>
    <message>
        <source>Together these 0/1 columns mark one class for each row.</source>
        <translation>这几个 0/1 列合起来表示每行的类别。</translation>
    </message>
    <message>
        <source>{column} was taken as the target, but it could also be {other}. Check it.</source>
        <translation>已把 {column} 当作目标列，但也可能是 {other}，请核对。</translation>
    </message>
    <message>
        <source>It stands first, and the last column is like the others.</source>
        <translation>这是第一列，而最后一列与其他列没什么不同。</translation>
    </message>
    <message>
        <source>It only repeats the target, and would give it away.</source>
        <translation>这一列只是目标列的翻版，会泄露答案。</translation>
    </message>
    <message>
        <source>Row {row} (line {line})</source>
        <translation>第 {row} 行（文件第 {line} 行）</translation>
    </message>
    <message>
        <source>Row {row} (line {line}), {column}: “{text}”</source>
        <translation>第 {row} 行（文件第 {line} 行），{column}：“{text}”</translation>
    </message>
    <message>
        <source>{name} is not a table, or its encoding is unknown. Choose the encoding, or save it as xlsx or as CSV in UTF-8.</source>
        <translation>{name} 不是表格，或编码无法识别。请选择编码，或另存为 xlsx 或 UTF-8 编码的 CSV。</translation>
    </message>
    <message>
        <source>{name} is not a table that this program reads. Save it as CSV or xlsx.</source>
        <translation>本程序无法把 {name} 作为表格读取。请另存为 CSV 或 xlsx。</translation>
    </message>
    <message>
        <source>“{encoding}” is not a known encoding. Try utf-8, cp1252 or gbk.</source>
        <translation>“{encoding}”不是已知的编码。请尝试 utf-8、cp1252 或 gbk。</translation>
    </message>
    <message>
        <source>{name} is not all {encoding} text. Choose another encoding.</source>
        <translation>{name} 不全是 {encoding} 文本。请另选编码。</translation>
    </message>
    <message>
        <source>It has no values.</source>
        <translation>这一列是空的。</translation>
    </message>
    <message>
        <source>It is constant: every row has the same value.</source>
        <translation>每一行的值都相同。</translation>
    </message>
    <message>
        <source>It holds comments, and most rows have none.</source>
        <translation>这一列是备注，而且大多数行没有填写。</translation>
    </message>
    <message>
        <source>Its numbers are not all in one unit. Write them all the same way.</source>
        <translation>其中的数值单位不一致。请统一写法。</translation>
    </message>
    <message>
        <source>Most of its values occur only once, like names or free text.</source>
        <translation>大多数取值只出现一次，像是名称或自由文本。</translation>
    </message>
    <message>
        <source>Its name or its values suggest an id.</source>
        <translation>从列名或取值看，像是编号。</translation>
    </message>
    <message>
        <source>Its times run in order, so it only tells when each row was entered.</source>
        <translation>其中的时间按顺序排列，只表示各行的录入时间。</translation>
    </message>
    <message>
        <source>It counts the rows.</source>
        <translation>这一列只是行号。</translation>
    </message>
    <message>
        <source>{name}, line {line}: this is not valid ARFF, or does not match the attributes that the file declares. Correct that line.</source>
        <translation>{name} 第 {line} 行：不是有效的 ARFF，或与文件声明的属性不符。请修正该行。</translation>
    </message>
    <message>
        <source>{name} is locked with a password. Save a copy without one.</source>
        <translation>{name} 设有密码。请另存一份无密码的副本。</translation>
    </message>
    <message>
        <source>{name} is damaged, or is not a workbook. Save it again as xlsx or CSV.</source>
        <translation>{name} 已损坏，或不是工作簿。请另存为 xlsx 或 CSV。</translation>
    </message>
    <message>
        <source>{n} merged cell counts for every row that it spans.</source>
        <translation>有 {n} 个合并单元格，其值用于所跨的每一行。</translation>
    </message>
    <message>
        <source>{n} merged cells count for every row that they span.</source>
        <translation>有 {n} 个合并单元格，其值用于所跨的每一行。</translation>
    </message>
    <message>
        <source>{n} taught drawing could not be read. Repair or delete it in {folder}.</source>
        <translation>你教的样本中有 {n} 个无法读取。请在 {folder} 中修复或删除。</translation>
    </message>
    <message>
        <source>{n} taught drawings could not be read. Repair or delete them in {folder}.</source>
        <translation>你教的样本中有 {n} 个无法读取。请在 {folder} 中修复或删除。</translation>
    </message>
    <message>
        <source>A drawing can only be taught as a digit from 0 to 9.</source>
        <translation>标签只能是 0 到 9 的数字。</translation>
    </message>
    <message>
        <source>The grid is blank. Draw something first.</source>
        <translation>画板是空的。请先写点什么。</translation>
    </message>
    <message>
        <source>There are no taught drawings to export yet.</source>
        <translation>你还没有教过样本，没有可导出的内容。</translation>
    </message>
    <message>
        <source>{name} is where the drawings are kept. Choose another folder.</source>
        <translation>{name} 正是存放这些样本的位置。请另选文件夹。</translation>
    </message>
    <message>
        <source>Type a name of 1 to {n} characters.</source>
        <translation>请输入 1 到 {n} 个字符的名称。</translation>
    </message>
    <message>
        <source>Another window is busy with the taught drawings. Try again in a moment.</source>
        <translation>另一个窗口正在处理你教的样本。请稍后重试。</translation>
    </message>
    <message>
        <source>{name} is not named like 7_1.txt, with its digit first.</source>
        <translation>{name} 的名称不是 7_1.txt 的形式（数字在前）。</translation>
    </message>
    <message>
        <source>Euclidean</source>
        <translation>欧氏距离</translation>
    </message>
    <message>
        <source>Manhattan</source>
        <translation>曼哈顿距离</translation>
    </message>
    <message>
        <source>Pixels (the book’s)</source>
        <translation>像素（书中方法）</translation>
    </message>
    <message>
        <source>Shape</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>Min-max</source>
        <translation>最小-最大</translation>
    </message>
    <message>
        <source>Z-score</source>
        <translation>Z 分数</translation>
    </message>
    <message>
        <source>None</source>
        <translation>不缩放</translation>
    </message>
    <message>
        <source>Equal</source>
        <translation>等权重</translation>
    </message>
    <message>
        <source>By distance</source>
        <translation>按距离加权</translation>
    </message>
    <message>
        <source>Threshold</source>
        <translation>阈值</translation>
    </message>
    <message>
        <source>{k} (automatic)</source>
        <translation>{k}（自动）</translation>
    </message>
    <message>
        <source>Distance</source>
        <translation>距离</translation>
    </message>
    <message>
        <source>Learned</source>
        <translation>自学习距离</translation>
    </message>
    <message>
        <source>Scaling</source>
        <translation>缩放</translation>
    </message>
    <message>
        <source>Votes</source>
        <translation>投票方式</translation>
    </message>
    <message>
        <source>{folds} folds</source>
        <translation>{folds} 折交叉验证</translation>
    </message>
    <message>
        <source>{folds} blocks of consecutive rows</source>
        <translation>按行序分为 {folds} 段，轮流测试</translation>
    </message>
    <message>
        <source>a random {share} against the rest</source>
        <translation>随机取 {share} 测试，其余训练</translation>
    </message>
    <message>
        <source>the first {share} against the rest</source>
        <translation>前 {share} 测试，其余训练</translation>
    </message>
    <message>
        <source>each row against all the others</source>
        <translation>每行轮流测试，其余训练</translation>
    </message>
    <message>
        <source>Likely between {low} and {high}: such a range holds about {share} of real values.</source>
        <translation>很可能在 {low} 到 {high} 之间：约 {share} 的实际值会落在这样的区间内。</translation>
    </message>
    <message>
        <source>You taught this very drawing, so that decides.</source>
        <translation>这个字你教过，因此以你教的为准。</translation>
    </message>
    <message>
        <source>The weighted mean of {n} neighbours, each adjusted for how it differs</source>
        <translation>{n} 个近邻按各自的差异修正后，取加权平均</translation>
    </message>
    <message>
        <source>The weighted mean of {n} neighbours</source>
        <translation>{n} 个近邻的加权平均值</translation>
    </message>
    <message>
        <source>The mean of {n} neighbours</source>
        <translation>{n} 个近邻的平均值</translation>
    </message>
    <message>
        <source>{share} of the vote, so the threshold decides</source>
        <translation>得票 {share}，按阈值判定</translation>
    </message>
    <message>
        <source>{share} of the vote, weighted by distance</source>
        <translation>按距离加权，得票 {share}</translation>
    </message>
    <message>
        <source>In the test, answers this clear were right {n} times in 100.</source>
        <translation>测试中，同等把握的答案有 {n}% 正确。</translation>
    </message>
    <message>
        <source>{target} is typically off by {amount}</source>
        <translation>{target} 的典型误差为 {amount}</translation>
    </message>
    <message>
        <source>Right {n} times in 100 ({low} to {high})</source>
        <translation>每 100 次答对 {n} 次（{low} 至 {high}）</translation>
    </message>
    <message>
        <source>So far, from a sample: {n} of {total} cases.</source>
        <translation>这是抽样得出的初步结果：已测 {n} 个，共 {total} 个。</translation>
    </message>
    <message>
        <source>It finds {share} of the “{label}” cases, and misses {missed} of {n}.</source>
        <translation>能找出 {share} 的“{label}”，{n} 个中漏掉 {missed} 个。</translation>
    </message>
    <message>
        <source>Always the mean {figure}.</source>
        <translation>一律猜平均值则为 {figure}。</translation>
    </message>
    <message>
        <source>Always “{label}” {figure}.</source>
        <translation>一律猜“{label}”则为 {figure}。</translation>
    </message>
    <message>
        <source>{method} about {figure}.</source>
        <translation>{method} 约为 {figure}。</translation>
    </message>
    <message>
        <source>{method} {figure}.</source>
        <translation>{method} 为 {figure}。</translation>
    </message>
    <message>
        <source>The range held {share} of the real values.</source>
        <translation>{share} 的实际值落在预测区间内。</translation>
    </message>
    <message>
        <source>It finds {share} of the “{label}” rows, and wrongly flags {alarms} of the others.</source>
        <translation>能找出 {share} 的“{label}”，其余的行有 {alarms} 被误报。</translation>
    </message>
    <message>
        <source>It wrongly flags {alarms} of the others as “{label}”.</source>
        <translation>其余的行有 {alarms} 被误报为“{label}”。</translation>
    </message>
    <message>
        <source>RMSE {rmse}, and {guessed} for always guessing the mean. R² {r2}.</source>
        <translation>RMSE 为 {rmse}，一律猜平均值则为 {guessed}。R² 为 {r2}。</translation>
    </message>
    <message>
        <source>Balanced error {rate}. F1 {f1}.</source>
        <translation>平衡错误率为 {rate}。F1 为 {f1}。</translation>
    </message>
    <message>
        <source>AUC {auc}.</source>
        <translation>AUC 为 {auc}。</translation>
    </message>
    <message>
        <source>The model is not clearly better than guessing. Are the columns right?</source>
        <translation>模型并不明显比瞎猜好。请检查列是否选对了。</translation>
    </message>
    <message>
        <source>Rows with the same {column} stay together, so every tested {column} is new.</source>
        <translation>{column} 相同的行不会被拆开，因此测试的每个 {column} 都是训练时没见过的。</translation>
    </message>
    <message>
        <source>The nearest neighbour decides</source>
        <translation>由最近的一个样本决定</translation>
    </message>
    <message>
        <source>{share} of the vote: {voters} neighbours share {k} votes, as some are equally near</source>
        <translation>得票 {share}：因有距离相同的样本，{voters} 个近邻分享 {k} 票</translation>
    </message>
    <message>
        <source>{votes} of {n} neighbours</source>
        <translation>{n} 个近邻中有 {votes} 个投了它</translation>
    </message>
    <message>
        <source>The vote is a tie, settled by the class with the nearest neighbour.</source>
        <translation>票数相同，判给最近的样本所在的类别。</translation>
    </message>
    <message>
        <source>The vote is a tie, settled by the class that is commoner in training.</source>
        <translation>票数相同，判给训练数据中更常见的类别。</translation>
    </message>
    <message>
        <source>The vote is a tie that only the order of the class names could settle.</source>
        <translation>票数相同，只能按类别名称的顺序决定。</translation>
    </message>
    <message>
        <source>{n} error in {tested} ({rate})</source>
        <translation>{tested} 个中错 {n} 个（{rate}）</translation>
    </message>
    <message>
        <source>{n} errors in {tested} ({rate})</source>
        <translation>{tested} 个中错 {n} 个（{rate}）</translation>
    </message>
    <message>
        <source>no clear effect</source>
        <translation>无明显影响</translation>
    </message>
    <message>
        <source>RMSE +{amount}</source>
        <translation>RMSE 增加 {amount}</translation>
    </message>
    <message>
        <source>+{n} errors in 100</source>
        <translation>每 100 次多错 {n} 次</translation>
    </message>
    <message>
        <source>RMSE {amount}</source>
        <translation>RMSE 为 {amount}</translation>
    </message>
    <message>
        <source>{rate} errors</source>
        <translation>错误率 {rate}</translation>
    </message>
    <message>
        <source>{usual} on rows among these; {strict} on a new stretch of the file.</source>
        <translation>测试行与训练行混在一起时，{usual}；改测文件中没见过的一整段，{strict}。</translation>
    </message>
    <message>
        <source>{usual} with {column}, which alone gives the answer; {strict} without.</source>
        <translation>单凭 {column} 就能得出答案：用它时，{usual}；不用时，{strict}。</translation>
    </message>
    <message>
        <source>{usual} on all rows; {strict} on the {n} with no exact twin in training.</source>
        <translation>测试全部行时，{usual}；只测与训练数据不重复的 {n} 行时，{strict}。</translation>
    </message>
    <message>
        <source>Textbook kNN</source>
        <translation>经典 kNN</translation>
    </message>
    <message>
        <source>{method}: {error}.</source>
        <translation>{method}：{error}。</translation>
    </message>
    <message>
        <source>{text} (From a sample of {n} cases.)</source>
        <translation>{text}（根据抽取的 {n} 个样本得出。）</translation>
    </message>
    <message>
        <source>RMSE {rmse} in {n} cases (95% interval: {low} to {high}).</source>
        <translation>测试 {n} 个样本，RMSE 为 {rmse}（95% 置信区间：{low} 至 {high}）。</translation>
    </message>
    <message>
        <source>Half of the answers are off by less than {typical}, and the mean miss is {mae}.</source>
        <translation>一半答案的误差小于 {typical}，平均绝对误差为 {mae}。</translation>
    </message>
    <message>
        <source>95% interval: {low} to {high}.</source>
        <translation>95% 置信区间：{low} 至 {high}。</translation>
    </message>
    <message>
        <source>Always guessing “{label}”: {rate} errors.</source>
        <translation>一律猜“{label}”的错误率为 {rate}。</translation>
    </message>
    <message>
        <source>With so few rows, a test says little.</source>
        <translation>行数太少，测试结果参考价值不大。</translation>
    </message>
    <message>
        <source>Every tested row has an exact twin in training.</source>
        <translation>每个测试行在训练数据中都有完全相同的行。</translation>
    </message>
    <message>
        <source>Class</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Cases</source>
        <translation>样本数</translation>
    </message>
    <message>
        <source>Precision</source>
        <translation>精确率</translation>
    </message>
    <message>
        <source>Recall</source>
        <translation>召回率</translation>
    </message>
    <message>
        <source>undefined</source>
        <translation>无定义</translation>
    </message>
    <message>
        <source>The vote</source>
        <translation>投票结果</translation>
    </message>
    <message>
        <source>Download the book’s data</source>
        <translation>下载书中的数据</translation>
    </message>
    <message>
        <source>I have the files…</source>
        <translation>我已有这些文件…</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Carry on</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Progress of the download</source>
        <translation>下载进度</translation>
    </message>
    <message>
        <source>The folder with the book’s files, such as Ch02</source>
        <translation>存放书中文件的文件夹，例如 Ch02</translation>
    </message>
    <message>
        <source>Getting the book’s data…</source>
        <translation>正在获取书中的数据…</translation>
    </message>
    <message>
        <source>Using built-in data.</source>
        <translation>正在使用内置数据。</translation>
    </message>
    <message>
        <source>The book’s tests</source>
        <translation>书中的测试</translation>
    </message>
    <message>
        <source>Progress of the test</source>
        <translation>测试进度</translation>
    </message>
    <message>
        <source>Measured now</source>
        <translation>本次实测</translation>
    </message>
    <message>
        <source>Published</source>
        <translation>书中结果</translation>
    </message>
    <message>
        <source>Dating</source>
        <translation>约会</translation>
    </message>
    <message>
        <source>The first 10% against the rest; k = 3, min-max</source>
        <translation>前 10% 测试，其余训练；k = 3，最小-最大缩放</translation>
    </message>
    <message>
        <source>Digits</source>
        <translation>手写数字</translation>
    </message>
    <message>
        <source>The test digits against the training digits; k = 3, pixels</source>
        <translation>用训练数字识别测试数字；k = 3，像素距离</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Testing…</source>
        <translation>正在测试…</translation>
    </message>
    <message>
        <source>The book’s files are missing, so built-in data stood in and the figures differ. The banner in the window offers to get them.</source>
        <translation>缺少书中的文件，已用内置数据代替，因此结果不同。可通过窗口顶部的提示栏获取这些文件。</translation>
    </message>
    <message>
        <source>Which set to browse</source>
        <translation>要浏览的数据集</translation>
    </message>
    <message>
        <source>Test set</source>
        <translation>测试集</translation>
    </message>
    <message>
        <source>Which class to show</source>
        <translation>要显示的类别</translation>
    </message>
    <message>
        <source>Every class</source>
        <translation>所有类别</translation>
    </message>
    <message>
        <source>Examples: choose one to put it on the grid</source>
        <translation>样本：选中一个即可放到画板上</translation>
    </message>
    <message>
        <source>What to read</source>
        <translation>要识别的内容</translation>
    </message>
    <message>
        <source>Grid</source>
        <translation>画板</translation>
    </message>
    <message>
        <source>Strip</source>
        <translation>整行</translation>
    </message>
    <message>
        <source>Picture</source>
        <translation>图片</translation>
    </message>
    <message>
        <source>Write a whole number</source>
        <translation>写一个多位数</translation>
    </message>
    <message>
        <source>Brush</source>
        <translation>画笔</translation>
    </message>
    <message>
        <source>Clear</source>
        <translation>清空</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Drawing</source>
        <translation>笔迹</translation>
    </message>
    <message>
        <source>Open a drawing or picture…</source>
        <translation>打开点阵文本或图片…</translation>
    </message>
    <message>
        <source>Paste a picture</source>
        <translation>粘贴图片</translation>
    </message>
    <message>
        <source>Save as the book’s text…</source>
        <translation>保存为书中的文本格式…</translation>
    </message>
    <message>
        <source>Read the picture as one character</source>
        <translation>把整张图片当作一个字符识别</translation>
    </message>
    <message>
        <source>Open a drawing or picture</source>
        <translation>打开点阵文本或图片</translation>
    </message>
    <message>
        <source>Copy a picture first.</source>
        <translation>请先复制一张图片。</translation>
    </message>
    <message>
        <source>The clipboard</source>
        <translation>剪贴板</translation>
    </message>
    <message>
        <source>No ink was found in that picture.</source>
        <translation>图片中没有找到笔迹。</translation>
    </message>
    <message>
        <source>Taught drawings</source>
        <translation>你教的样本</translation>
    </message>
    <message>
        <source>When an answer is wrong, press the right digit under “It’s a”. The drawing is kept here and used from then on.</source>
        <translation>认错时，请点击“教教它”下方正确的数字。你写的字会保存在这里，以后用作样本。</translation>
    </message>
    <message>
        <source>Relabel</source>
        <translation>修改标签</translation>
    </message>
    <message>
        <source>New label</source>
        <translation>新标签</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Draw each symbol three times or more. What you teach is kept here.</source>
        <translation>每个符号请至少写三遍。你教的样本会保存在这里。</translation>
    </message>
    <message>
        <source>Export the taught drawings into a new folder in</source>
        <translation>选择位置：你教的样本将导出到其中的新文件夹</translation>
    </message>
    <message>
        <source>Paint grid</source>
        <translation>画板</translation>
    </message>
    <message>
        <source>Arrow keys move the pen. Space puts it down or lifts it; E does so for the eraser.</source>
        <translation>方向键移动画笔。空格键落笔或抬笔，E 键放下或抬起橡皮。</translation>
    </message>
    <message>
        <source>Built-in</source>
        <translation>内置</translation>
    </message>
    <message>
        <source>The book’s</source>
        <translation>书中的</translation>
    </message>
    <message>
        <source>Taught</source>
        <translation>你教的</translation>
    </message>
    <message>
        <source>Only “{name}” is in use now. Switch other sets on under Examples.</source>
        <translation>现在只使用“{name}”。可在“样本”中勾选其他数据集。</translation>
    </message>
    <message>
        <source>The neighbours that voted</source>
        <translation>参与投票的近邻</translation>
    </message>
    <message>
        <source>Yours, as matched</source>
        <translation>你写的（规整后）</translation>
    </message>
    <message>
        <source>Neighbour</source>
        <translation>近邻</translation>
    </message>
    <message>
        <source>Overlaid</source>
        <translation>叠加</translation>
    </message>
    <message>
        <source>Blue: only in your drawing. Orange: only in the neighbour.</source>
        <translation>蓝色：只有你写的字有。橙色：只有近邻有。</translation>
    </message>
    <message>
        <source>Samples: choose one to put it on the grid</source>
        <translation>示例：选中一个即可放到画板上</translation>
    </message>
    <message>
        <source>The examples that vote will appear here.</source>
        <translation>参与投票的样本将显示在这里。</translation>
    </message>
    <message>
        <source>Or click one of these, to see which examples vote on it.</source>
        <translation>也可以点击下面的一个，看看哪些样本为它投票。</translation>
    </message>
    <message>
        <source>It’s a {digit}</source>
        <translation>这是 {digit}</translation>
    </message>
    <message>
        <source>Label</source>
        <translation>标签</translation>
    </message>
    <message>
        <source>Its label, such as A or +</source>
        <translation>标签，如 A 或 +</translation>
    </message>
    <message>
        <source>Teach</source>
        <translation>教给它</translation>
    </message>
    <message>
        <source>Teach it. It’s a…</source>
        <translation>教教它，这是…</translation>
    </message>
    <message>
        <source>Evidence</source>
        <translation>依据</translation>
    </message>
    <message>
        <source>Neighbours</source>
        <translation>近邻</translation>
    </message>
    <message>
        <source>As 0s and 1s</source>
        <translation>0/1 矩阵</translation>
    </message>
    <message>
        <source>Preparing…</source>
        <translation>正在准备…</translation>
    </message>
    <message>
        <source>Wrong? Teach it. It’s a…</source>
        <translation>认错了？教教它，这是…</translation>
    </message>
    <message>
        <source>Open a set of images</source>
        <translation>打开图像集</translation>
    </message>
    <message>
        <source>A folder of drawings or pictures…</source>
        <translation>存放点阵文本或图片的文件夹…</translation>
    </message>
    <message>
        <source>A zip, optdigits or MNIST file…</source>
        <translation>zip、optdigits 或 MNIST 文件…</translation>
    </message>
    <message>
        <source>Preparing the examples. The very first start takes a few seconds.</source>
        <translation>正在准备样本。首次启动需要几秒钟。</translation>
    </message>
    <message>
        <source>Nothing taught yet</source>
        <translation>还没有教过符号</translation>
    </message>
    <message>
        <source>Type a label, draw its symbol and press Enter.</source>
        <translation>输入标签，写出对应的符号，再按回车键。</translation>
    </message>
    <message>
        <source>No examples</source>
        <translation>没有样本</translation>
    </message>
    <message>
        <source>Switch some on under Examples.</source>
        <translation>请在“样本”中勾选要用的样本。</translation>
    </message>
    <message>
        <source>The left button paints; the right button erases.</source>
        <translation>左键书写，右键擦除。</translation>
    </message>
    <message>
        <source>Draw a digit</source>
        <translation>请写一个数字</translation>
    </message>
    <message>
        <source>Draw a symbol</source>
        <translation>请写一个符号</translation>
    </message>
    <message>
        <source>{method}: {finding}</source>
        <translation>{method}：{finding}</translation>
    </message>
    <message>
        <source>The drawing as one row</source>
        <translation>排成一行的笔迹</translation>
    </message>
    <message>
        <source>As one row of 1,024</source>
        <translation>排成一行的 1,024 个数</translation>
    </message>
    <message>
        <source>The 32 lines, end to end. The book counts the places where two such rows differ.</source>
        <translation>32 行首尾相接。书中的方法就是数一数这样的两行有多少位不同。</translation>
    </message>
    <message>
        <source>{n} of them are 1.</source>
        <translation>其中有 {n} 个是 1。</translation>
    </message>
    <message>
        <source>The drawing as 1,024 numbers</source>
        <translation>用 1,024 个数表示的笔迹</translation>
    </message>
    <message>
        <source>generated</source>
        <translation>生成</translation>
    </message>
    <message>
        <source>book</source>
        <translation>书中</translation>
    </message>
    <message>
        <source>taught</source>
        <translation>你教的</translation>
    </message>
    <message>
        <source>Which cases to list</source>
        <translation>要列出的样本</translation>
    </message>
    <message>
        <source>Tested cases</source>
        <translation>测试样本</translation>
    </message>
    <message>
        <source>Outside their range, the worst first</source>
        <translation>落在预测区间之外的样本，误差大的在前</translation>
    </message>
    <message>
        <source>Every case ({n})</source>
        <translation>全部样本（{n}）</translation>
    </message>
    <message>
        <source>Mistakes ({n})</source>
        <translation>判错的样本（{n}）</translation>
    </message>
    <message>
        <source>A case on the line was predicted exactly. Click one to see why.</source>
        <translation>落在直线上的样本预测得完全准确。点击样本可查看原因。</translation>
    </message>
    <message>
        <source>{count} × {real} taken for {predicted}</source>
        <translation>{count} 个 {real} 被判为 {predicted}</translation>
    </message>
    <message>
        <source>Really {real}, predicted {predicted}: {count}</source>
        <translation>实际为 {real}，预测为 {predicted}：{count}</translation>
    </message>
    <message>
        <source>Error against k</source>
        <translation>误差随 k 的变化</translation>
    </message>
    <message>
        <source>Predicted against real</source>
        <translation>预测值与实际值</translation>
    </message>
    <message>
        <source>ROC curve</source>
        <translation>ROC 曲线</translation>
    </message>
    <message>
        <source>Test</source>
        <translation>测试</translation>
    </message>
    <message>
        <source>k (click to choose)</source>
        <translation>k（点击选择）</translation>
    </message>
    <message>
        <source>Run test</source>
        <translation>运行测试</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>There is nothing to save until the data is ready.</source>
        <translation>数据还没准备好，暂时无法保存。</translation>
    </message>
    <message>
        <source>Choose a test set first.</source>
        <translation>请先选择测试集。</translation>
    </message>
    <message>
        <source>With these examples: {names} ({n}).</source>
        <translation>所用样本：{names}（{n} 个）。</translation>
    </message>
    <message>
        <source>Out of date</source>
        <translation>需重新测试</translation>
    </message>
    <message>
        <source>Hide</source>
        <translation>收起</translation>
    </message>
    <message>
        <source>Show</source>
        <translation>展开</translation>
    </message>
    <message>
        <source>Cases as CSV…</source>
        <translation>样本（CSV）…</translation>
    </message>
    <message>
        <source>Report as HTML…</source>
        <translation>报告（HTML）…</translation>
    </message>
    <message>
        <source>Precision and recall</source>
        <translation>精确率与召回率</translation>
    </message>
    <message>
        <source>More about the test</source>
        <translation>测试详情</translation>
    </message>
    <message>
        <source>How to test</source>
        <translation>测试方式</translation>
    </message>
    <message>
        <source>Cross-validate</source>
        <translation>交叉验证</translation>
    </message>
    <message>
        <source>Test a random share</source>
        <translation>随机留出一部分测试</translation>
    </message>
    <message>
        <source>Test the first rows</source>
        <translation>用最前面的行测试</translation>
    </message>
    <message>
        <source>Test on another set</source>
        <translation>用另一数据集测试</translation>
    </message>
    <message>
        <source>Test in blocks</source>
        <translation>分段测试</translation>
    </message>
    <message>
        <source>Folds</source>
        <translation>交叉验证折数</translation>
    </message>
    <message>
        <source>folds</source>
        <translation>折</translation>
    </message>
    <message>
        <source>{chart} as PNG or SVG…</source>
        <translation>{chart}（PNG 或 SVG）…</translation>
    </message>
    <message>
        <source>Leave one out</source>
        <translation>留一法</translation>
    </message>
    <message>
        <source>Share that is tested</source>
        <translation>用于测试的比例</translation>
    </message>
    <message>
        <source>Something went wrong in the program. You can go on working.</source>
        <translation>程序出了点问题。你可以继续使用。</translation>
    </message>
    <message>
        <source>The details are saved in {path}.</source>
        <translation>详细信息已保存到 {path}。</translation>
    </message>
    <message>
        <source>Tables</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>Drawings and pictures</source>
        <translation>点阵文本和图片</translation>
    </message>
    <message>
        <source>All files</source>
        <translation>所有文件</translation>
    </message>
    <message>
        <source>Save as</source>
        <translation>另存为</translation>
    </message>
    <message>
        <source>Save as PNG or SVG</source>
        <translation>保存为 PNG 或 SVG</translation>
    </message>
    <message>
        <source>Saving {name}…</source>
        <translation>正在保存 {name}…</translation>
    </message>
    <message>
        <source>Saved {name}.</source>
        <translation>已保存 {name}。</translation>
    </message>
    <message>
        <source>“{name}” is deleted. Undo brings it back.</source>
        <translation>已删除“{name}”。可用“撤销”恢复。</translation>
    </message>
    <message>
        <source>Help</source>
        <translation>帮助</translation>
    </message>
    <message>
        <source>What kNN is</source>
        <translation>什么是 kNN</translation>
    </message>
    <message>
        <source>Strengths and costs</source>
        <translation>优点与代价</translation>
    </message>
    <message>
        <source>It is accurate on many problems, assumes nothing about the shape of the classes, is little moved by a stray example, and can always show which examples decided.</source>
        <translation>它在许多问题上都很准确，不对类别的分布作任何假设，不易受个别异常样本影响，而且总能指出是哪些样本作了决定。</translation>
    </message>
    <message>
        <source>It must keep all the examples and search them for every answer. It gives no rule that sums the data up, and columns that have nothing to do with the class blur the distance.</source>
        <translation>它必须保存全部样本，每次回答都要搜索一遍。它给不出概括数据的规则，与类别无关的列还会干扰距离。</translation>
    </message>
    <message>
        <source>From collecting data to using it</source>
        <translation>从收集数据到使用算法</translation>
    </message>
    <message>
        <source>2. Prepare them: open the file under Your data, and check File and columns.</source>
        <translation>2. 准备数据：在“你的数据”中打开文件，并核对“文件与列”。</translation>
    </message>
    <message>
        <source>You have examples whose class you know, and a new case whose class you want. Measure how far the new case is from every example, take the k nearest, and let them vote. That is all of k nearest neighbours. To predict an amount, such as a price, take their mean instead.</source>
        <translation>你有一批已知类别的样本，想知道一个新样本属于哪一类。算出新样本到每个已知样本的距离，取最近的 k 个，让它们投票。这就是 k 近邻算法的全部。如果要预测的是价格之类的数值，就改取它们的平均值。</translation>
    </message>
    <message>
        <source>A small k follows every example, even a mislabelled one. A large k is steadier, but outvotes small classes. “Auto” chooses k from the training rows. Try it on the Playground tab, or choose Follow the chapter in the Help menu.</source>
        <translation>k 较小时，结果会跟着每个样本走，哪怕它标错了。k 较大时更稳定，但样本少的类别容易在投票中被淹没。“自动”会根据训练数据选择 k。可以到“演练场”页试一试，或在“帮助”菜单中选择“跟着书学”。</translation>
    </message>
    <message>
        <source>1. Collect examples: a row for each, with one column to predict.</source>
        <translation>1. 收集数据：每个样本一行，其中一列是要预测的目标。</translation>
    </message>
    <message>
        <source>3. Look at them: What matters ranks the columns and plots the best pair.</source>
        <translation>3. 分析数据：“关键因素”会给各列排序，并画出最有用的两列。</translation>
    </message>
    <message>
        <source>4. Train: there is nothing for you to do, because the examples are the model.</source>
        <translation>4. 训练算法：你什么都不用做，因为样本本身就是模型。</translation>
    </message>
    <message>
        <source>5. Test: How good counts the errors on rows that were kept out of the search.</source>
        <translation>5. 测试算法：“预测效果”用未参与搜索的行来统计误差。</translation>
    </message>
    <message>
        <source>6. Use it: under Predict, type in a new row or give it a whole file.</source>
        <translation>6. 使用算法：在“预测”中输入新的一行，或交给它整个文件。</translation>
    </message>
    <message>
        <source>Miles run to tens of thousands and litres of ice cream to less than two, so without scaling only the miles would count. Min-max puts every column between 0 and 1; z-score measures in standard deviations. Set Scaling to None on the Dating tab and run the test to see the errors grow.</source>
        <translation>飞行里程可达数万，冰淇淋却不到两升，不缩放的话就只有里程起作用。最小-最大缩放（归一化）把每列变到 0 与 1 之间；Z 分数以标准差为单位。在“约会”页把“缩放”设为“不缩放”再运行测试，就能看到错误增多。</translation>
    </message>
    <message>
        <source>Two categories are 1 apart unless they are the same. A missing cell takes the median, or the commonest category. Scales and fill-ins come from the training rows alone.</source>
        <translation>两个分类取值相同时距离为 0，否则为 1。缺失值用中位数或众数填补。缩放范围和填补值都只来自训练数据。</translation>
    </message>
    <message>
        <source>Distance and votes</source>
        <translation>距离与投票</translation>
    </message>
    <message>
        <source>Euclidean distance is the straight line: square the differences, add them and take the root. Manhattan distance adds the differences as they are, so one large difference matters less.</source>
        <translation>欧氏距离是直线距离：把各项差值平方、求和，再开平方。曼哈顿距离直接把差值的绝对值相加，因此单个较大差值的影响较小。</translation>
    </message>
    <message>
        <source>With equal votes each of the k neighbours counts the same. By distance, each vote is divided by its distance, so nearer neighbours count more.</source>
        <translation>等权重时，k 个近邻各投一票。按距离加权时，每票除以它的距离，越近的近邻分量越大。</translation>
    </message>
    <message>
        <source>The learned distance</source>
        <translation>自学习距离</translation>
    </message>
    <message>
        <source>The textbook method counts every column the same. Learned finds out from the training rows how much each column matters, and where along its range. Useless columns then count for little, and one mistyped value cannot spoil the rest.</source>
        <translation>经典方法对每一列一视同仁。自学习距离则从训练数据中学出每一列有多重要，以及在哪段取值上最重要。这样，无关的列几乎不起作用，个别输错的值也不会带偏全局。</translation>
    </message>
    <message>
        <source>It also adds a score, a weighted sum of all the columns, as one more column. The answer still comes from real rows, and Show the working lists each column’s part of their distances.</source>
        <translation>它还会算出一个得分（所有列的加权和），当作额外的一列。答案仍然来自真实的数据行，“计算过程”会列出每一列在距离中所占的部分。</translation>
    </message>
    <message>
        <source>For an amount, each neighbour’s value may be adjusted for how it differs from the new row, as a valuer adjusts the prices of similar houses. The range beside the answer is meant to hold 80% of real values.</source>
        <translation>预测数值时，每个近邻的值可能会按它与新数据的差异加以修正，就像估价师参照相似房屋的价格再作调整。答案旁的预测区间力求包含 80% 的实际值。</translation>
    </message>
    <message>
        <source>A drawing is 1,024 numbers</source>
        <translation>一个字就是 1,024 个数</translation>
    </message>
    <message>
        <source>The grid has 32 rows of 32 cells, each 0 or 1. Laid end to end they are one row of a table with 1,024 columns. The book’s method, Pixels, takes the square root of the number of cells that differ, so a digit drawn smaller or off centre is far from its own kind.</source>
        <translation>画板有 32 行，每行 32 格，每格是 0 或 1。首尾相接，就成了有 1,024 列的表格中的一行。书中的“像素”方法先数出有多少格不同，再开平方，所以写得小一些或偏一些的数字会离同类很远。</translation>
    </message>
    <message>
        <source>Shape first centres, straightens and resizes the drawing, and then compares the directions of its strokes, allowing small shifts. It picks a shortlist by a quick measure and ranks that by a careful one.</source>
        <translation>“形状”方法先把字居中、扶正并调整大小，再比较笔画的方向，并允许小幅位移。它先粗略地选出候选样本，再仔细比较、排序。</translation>
    </message>
    <message>
        <source>Teaching adds your drawing to the examples under the label that you give. That very drawing then always gets that answer, and others like it are drawn towards it. A set of your own can hold any symbols.</source>
        <translation>教它认字，就是把你写的字连同你给的标签加入样本。此后，同样的笔迹总会得到这个答案，相似的笔迹也会更倾向于它。你自己的符号集可以包含任何符号。</translation>
    </message>
    <message>
        <source>A test can flatter. Rows may have exact twins, resemble the rows next to them, or have a column that gives the answer away. A stricter test then runs too, and a clearly worse result stands beside the first.</source>
        <translation>测试结果可能虚高：有的行完全重复，有的与相邻的行很像，有的列会泄露答案。遇到这些情况，程序会再做一次更严格的测试；如果结果明显更差，就与原结果并列显示。</translation>
    </message>
    <message>
        <source>F1 combines the two. Balanced error counts every class the same, however rare. The ROC curve shows how many cases of one class are found for each share of false alarms, and AUC is the area under it.</source>
        <translation>F1 综合了这两项指标。平衡错误率对每个类别同等看待，无论它多么少见。ROC 曲线表示在不同的误报率下能找出某一类的多少样本，AUC 是曲线下的面积。</translation>
    </message>
    <message>
        <source>For amounts, half of the answers are off by less than the typical error. RMSE weighs large misses more. R² is 1 for perfect answers, and 0 for always guessing the mean.</source>
        <translation>预测数值时，一半答案的误差小于典型误差。RMSE（均方根误差）对大的误差更敏感。预测完全准确时 R² 为 1，一律猜平均值时为 0。</translation>
    </message>
    <message>
        <source>Error against k repeats the vote for each k. Training error is measured on rows that are among their own neighbours. Where it lies far below the test error, the model is over-fitting. The lowest test error flatters a little, because it is picked after seeing the answers; Auto does not.</source>
        <translation>“误差随 k 的变化”对每个 k 重新投票。计算训练误差时，每一行自己也算作近邻。训练误差远低于测试误差，就说明模型过拟合了。最低的测试误差略偏乐观，因为它是看过答案才挑出来的；“自动”选 k 则没有这个问题。</translation>
    </message>
    <message>
        <source>What matters shuffles each column in turn, and measures how much worse the answers get. It shows what the model relies on, not what causes what.</source>
        <translation>“关键因素”依次把每一列随机打乱，看预测会变差多少。它反映的是模型依赖什么，而不是因果关系。</translation>
    </message>
    <message>
        <source>It follows chapter 2 of Machine Learning in Action by Peter Harrington. The built-in handwritten digits are from MNIST (LeCun, Cortes and Burges; CC BY-SA 3.0), and the penguins from palmerpenguins (Horst, Hill and Gorman; CC0). The diabetes patients are from Efron, Hastie, Johnstone and Tibshirani. The built-in dating profiles and pen styles are generated.</source>
        <translation>本程序依照 Peter Harrington《机器学习实战》第 2 章编写。内置手写数字来自 MNIST（LeCun、Cortes 和 Burges；CC BY-SA 3.0），企鹅数据来自 palmerpenguins（Horst、Hill 和 Gorman；CC0），糖尿病患者数据来自 Efron、Hastie、Johnstone 和 Tibshirani。内置的约会数据和各种写法由程序生成。</translation>
    </message>
    <message>
        <source>To draw with the keyboard, move with the arrow keys. Space puts the pen down or lifts it, E does the same for the eraser, and Delete clears the grid.</source>
        <translation>用键盘书写时，方向键移动画笔，空格键落笔或抬笔，E 键放下或抬起橡皮，Delete 键清空画板。</translation>
    </message>
    <message>
        <source>Ties</source>
        <translation>平票</translation>
    </message>
    <message>
        <source>When several examples are exactly as far away as the k-th, they share the remaining votes, so the order of the rows never matters. When two classes get the same vote, the one with the nearest example wins, then the commoner one, and only then the first by name. The answer says when this has happened.</source>
        <translation>若有多个样本与第 k 个一样远，它们平分剩余的票，因此行的顺序从不影响结果。两个类别票数相同时，最近的样本所在的类别获胜，其次是更常见的类别，最后才按名称排序。出现平票时，答案中会注明。</translation>
    </message>
    <message>
        <source>The figures of a test</source>
        <translation>测试的各项指标</translation>
    </message>
    <message>
        <source>The error rate is the share of tested cases that got the wrong class. With folds, the rows are dealt into parts, and each part is tested against the others.</source>
        <translation>错误率是被判错的测试样本所占的比例。交叉验证把所有行分成若干折，每一折轮流测试，其余各折用于训练。</translation>
    </message>
    <message>
        <source>The 95% interval is the range in which the error rate on new cases of the same kind probably lies. More tested cases make it narrower.</source>
        <translation>95% 置信区间表示：换一批同类的新样本，错误率很可能落在这个范围内。测试样本越多，区间越窄。</translation>
    </message>
    <message>
        <source>Always guessing the commonest class is the error rate to beat.</source>
        <translation>一律猜最常见的类别所得的错误率是基线，模型应当比它低。</translation>
    </message>
    <message>
        <source>The confusion matrix counts the cases of each real class by the class that they were given. Click a cell to list them, and a case to see its neighbours.</source>
        <translation>混淆矩阵按实际类别和预测类别统计样本。点击单元格可列出其中的样本，点击样本可查看它的近邻。</translation>
    </message>
    <message>
        <source>Precision: of the cases given this class, the share that really have it. Recall: of the cases that really have it, the share that were given it.</source>
        <translation>精确率：被判为该类的样本中，确实属于该类的比例。召回率：确实属于该类的样本中，被判为该类的比例。</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>编辑(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Undo</source>
        <translation>撤销(&amp;U)</translation>
    </message>
    <message>
        <source>&amp;Paste a table or picture</source>
        <translation>粘贴表格或图片(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Clear the grid</source>
        <translation>清空画板(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Note on this work</source>
        <translation>作品备注(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Larger text</source>
        <translation>放大文字(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Smaller text</source>
        <translation>缩小文字(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Normal text</source>
        <translation>正常大小(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Present</source>
        <translation>演示(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Full screen</source>
        <translation>全屏(&amp;F)</translation>
    </message>
    <message>
        <source>Follow the system</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>&amp;Theme</source>
        <translation>主题(&amp;T)</translation>
    </message>
    <message>
        <source>Lan&amp;guage</source>
        <translation>语言 / Lan&amp;guage</translation>
    </message>
    <message>
        <source>&amp;Test</source>
        <translation>测试(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Run this tab’s test</source>
        <translation>运行本页的测试(&amp;R)</translation>
    </message>
    <message>
        <source>Run the &amp;book’s tests</source>
        <translation>运行书中的测试(&amp;B)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>kNN Desktop &amp;Help</source>
        <translation>kNN Desktop 帮助(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;Follow the chapter</source>
        <translation>跟着书学(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Open…</source>
        <translation>打开(&amp;O)…</translation>
    </message>
    <message>
        <source>Open &amp;recent</source>
        <translation>最近打开(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Bring back unsaved work</source>
        <translation>恢复未保存的作品(&amp;B)</translation>
    </message>
    <message>
        <source>Open an &amp;example</source>
        <translation>打开示例(&amp;E)</translation>
    </message>
    <message>
        <source>Open &amp;images as examples</source>
        <translation>打开图像作为样本(&amp;I)</translation>
    </message>
    <message>
        <source>&amp;Save…</source>
        <translation>保存(&amp;S)…</translation>
    </message>
    <message>
        <source>Save the &amp;drawing…</source>
        <translation>保存笔迹(&amp;D)…</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>退出(&amp;Q)</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>The text that was read</source>
        <translation>识别出的文本</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>There are no examples to read by yet.</source>
        <translation>还没有可用于识别的样本。</translation>
    </message>
    <message>
        <source>Write on the strip, from left to right.</source>
        <translation>请在书写栏中从左到右书写。</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>正在识别…</translation>
    </message>
    <message>
        <source>{n} answer is doubtful. It is marked “?”.</source>
        <translation>有 {n} 个结果没有把握，已用“?”标出。</translation>
    </message>
    <message>
        <source>{n} answers are doubtful. They are marked “?”.</source>
        <translation>有 {n} 个结果没有把握，已用“?”标出。</translation>
    </message>
    <message>
        <source>Click an answer to check or correct it.</source>
        <translation>点击某个结果，可核对或纠正。</translation>
    </message>
    <message>
        <source>The text is copied.</source>
        <translation>文本已复制。</translation>
    </message>
    <message>
        <source>Neighbours, k</source>
        <translation>近邻数 k</translation>
    </message>
    <message>
        <source>Auto</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Choose the k that does best on the training rows</source>
        <translation>选用在训练数据上表现最好的 k</translation>
    </message>
    <message>
        <source>Method</source>
        <translation>方法</translation>
    </message>
    <message>
        <source>Error</source>
        <translation>误差</translation>
    </message>
    <message>
        <source>Predict a whole file</source>
        <translation>批量预测</translation>
    </message>
    <message>
        <source>Back to one row</source>
        <translation>返回单行预测</translation>
    </message>
    <message>
        <source>Export as CSV…</source>
        <translation>导出为 CSV…</translation>
    </message>
    <message>
        <source>Predicted rows</source>
        <translation>已预测的行</translation>
    </message>
    <message>
        <source>Click a row to see why.</source>
        <translation>点击某一行可查看原因。</translation>
    </message>
    <message>
        <source>Predicting…</source>
        <translation>正在预测…</translation>
    </message>
    <message>
        <source>{n} row of {name}, predicted</source>
        <translation>已预测 {name} 中的 {n} 行</translation>
    </message>
    <message>
        <source>{n} rows of {name}, predicted</source>
        <translation>已预测 {name} 中的 {n} 行</translation>
    </message>
    <message>
        <source>Likely from</source>
        <translation>区间下限</translation>
    </message>
    <message>
        <source>Likely to</source>
        <translation>区间上限</translation>
    </message>
    <message>
        <source>Row</source>
        <translation>行</translation>
    </message>
    <message>
        <source>Answer</source>
        <translation>预测为</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>说明</translation>
    </message>
    <message>
        <source>Columns</source>
        <translation>列数</translation>
    </message>
    <message>
        <source>Columns of the table</source>
        <translation>表格的各列</translation>
    </message>
    <message>
        <source>Number</source>
        <translation>数值</translation>
    </message>
    <message>
        <source>Category</source>
        <translation>分类</translation>
    </message>
    <message>
        <source>Feature</source>
        <translation>特征</translation>
    </message>
    <message>
        <source>Group</source>
        <translation>分组</translation>
    </message>
    <message>
        <source>Unused</source>
        <translation>不使用</translation>
    </message>
    <message>
        <source>Column</source>
        <translation>列</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Role</source>
        <translation>用途</translation>
    </message>
    <message>
        <source>Why</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>Date</source>
        <translation>日期</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Skipped lines</source>
        <translation>跳过的行</translation>
    </message>
    <message>
        <source>Put this line back</source>
        <translation>恢复这一行</translation>
    </message>
    <message>
        <source>Skip those that were put back</source>
        <translation>重新跳过已恢复的行</translation>
    </message>
    <message>
        <source>The file</source>
        <translation>文件内容</translation>
    </message>
    <message>
        <source>Predict {column} as an amount</source>
        <translation>把 {column} 当作数值来预测</translation>
    </message>
    <message>
        <source>Predict {column} as a class</source>
        <translation>把 {column} 当作类别来预测</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>行号</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>内容</translation>
    </message>
    <message>
        <source>{rows} rows, {columns} columns</source>
        <translation>{rows} 行，{columns} 列</translation>
    </message>
    <message>
        <source>Frequent-flyer miles a year</source>
        <translation>每年的飞行常客里程数</translation>
    </message>
    <message>
        <source>% of time on video games</source>
        <translation>玩视频游戏所耗时间百分比</translation>
    </message>
    <message>
        <source>Litres of ice cream a year</source>
        <translation>每年消费的冰淇淋公升数</translation>
    </message>
    <message>
        <source>You would probably like this person</source>
        <translation>你对这个人的感觉很可能是</translation>
    </message>
    <message>
        <source>Type a number in each of the three fields.</source>
        <translation>请在三个输入框中各填一个数。</translation>
    </message>
    <message>
        <source>{name} does not hold dating profiles.</source>
        <translation>{name} 中不是约会数据。</translation>
    </message>
    <message>
        <source>Miles</source>
        <translation>里程</translation>
    </message>
    <message>
        <source>Games %</source>
        <translation>游戏 %</translation>
    </message>
    <message>
        <source>Ice cream</source>
        <translation>冰淇淋</translation>
    </message>
    <message>
        <source>File and columns</source>
        <translation>文件与列</translation>
    </message>
    <message>
        <source>The column to predict</source>
        <translation>要预测的列</translation>
    </message>
    <message>
        <source>a class</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>an amount</source>
        <translation>数值</translation>
    </message>
    <message>
        <source>Predict it as</source>
        <translation>预测类别还是数值</translation>
    </message>
    <message>
        <source>Read it differently</source>
        <translation>换一种方式读取</translation>
    </message>
    <message>
        <source>Previous table</source>
        <translation>返回上一个表格</translation>
    </message>
    <message>
        <source>Save this work as one file, with the table’s data in it</source>
        <translation>把这份作品连同表格数据保存为一个文件</translation>
    </message>
    <message>
        <source>Predict</source>
        <translation>预测</translation>
    </message>
    <message>
        <source>as</source>
        <translation>的</translation>
    </message>
    <message>
        <source>from {n} column</source>
        <translation>依据 {n} 列</translation>
    </message>
    <message>
        <source>from {n} columns</source>
        <translation>依据 {n} 列</translation>
    </message>
    <message>
        <source>Progress of opening</source>
        <translation>打开进度</translation>
    </message>
    <message>
        <source>Open…</source>
        <translation>打开…</translation>
    </message>
    <message>
        <source>Notes ({n})</source>
        <translation>说明（{n}）</translation>
    </message>
    <message>
        <source>Drop a table here</source>
        <translation>把表格拖到这里</translation>
    </message>
    <message>
        <source>{n} rows</source>
        <translation>{n} 行</translation>
    </message>
    <message>
        <source>Plot</source>
        <translation>散点图</translation>
    </message>
    <message>
        <source>Show the working</source>
        <translation>计算过程</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>A file…</source>
        <translation>文件…</translation>
    </message>
    <message>
        <source>Cancelled</source>
        <translation>已取消</translation>
    </message>
    <message>
        <source>Change k or another option to start again.</source>
        <translation>更改 k 或其他选项即可重新开始。</translation>
    </message>
    <message>
        <source>{n} others</source>
        <translation>其他 {n} 类</translation>
    </message>
    <message>
        <source>Case {name} as the test saw it. Really: {real}.</source>
        <translation>样本 {name} 在测试时的结果。实际为 {real}。</translation>
    </message>
    <message>
        <source>No answer yet</source>
        <translation>暂无答案</translation>
    </message>
    <message>
        <source>The data has changed since this test. Run it again.</source>
        <translation>此次测试之后数据已更改。请重新运行。</translation>
    </message>
    <message>
        <source>Choose a test set</source>
        <translation>选择测试集</translation>
    </message>
    <message>
        <source>missing</source>
        <translation>缺失</translation>
    </message>
    <message>
        <source>Column along the bottom</source>
        <translation>横轴的列</translation>
    </message>
    <message>
        <source>Column up the side</source>
        <translation>纵轴的列</translation>
    </message>
    <message>
        <source>Show all</source>
        <translation>显示全部</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Click to move ×.</source>
        <translation>点击可移动 ×。</translation>
    </message>
    <message>
        <source>The line shows the answer anywhere.</source>
        <translation>曲线表示各处的答案。</translation>
    </message>
    <message>
        <source>No shading, because other columns decide too.</source>
        <translation>其他列也影响答案，因此不显示底色。</translation>
    </message>
    <message>
        <source>Shading shows the answer anywhere.</source>
        <translation>底色表示各处的答案。</translation>
    </message>
    <message>
        <source>Shading shows its answer anywhere, with other columns as typed.</source>
        <translation>底色表示各处的答案（其他列取输入的值）。</translation>
    </message>
    <message>
        <source>Shading shows the answer where other columns are typical.</source>
        <translation>底色表示各处的答案（其他列取典型值）。</translation>
    </message>
    <message>
        <source>Save…</source>
        <translation>保存…</translation>
    </message>
    <message>
        <source>Equal values are spread out a little.</source>
        <translation>相同的值已略微散开。</translation>
    </message>
    <message>
        <source>Show all the rows again, after zooming with the wheel</source>
        <translation>用滚轮缩放后，重新显示所有行</translation>
    </message>
    <message>
        <source>Which columns to show</source>
        <translation>要显示的列</translation>
    </message>
    <message>
        <source>Columns {first} to {last}</source>
        <translation>第 {first} 至 {last} 列</translation>
    </message>
    <message>
        <source>Encoding</source>
        <translation>编码</translation>
    </message>
    <message>
        <source>Separator</source>
        <translation>分隔符</translation>
    </message>
    <message>
        <source>Decimal mark</source>
        <translation>小数点</translation>
    </message>
    <message>
        <source>First row</source>
        <translation>第一行</translation>
    </message>
    <message>
        <source>Sheet</source>
        <translation>工作表</translation>
    </message>
    <message>
        <source>Merge spellings such as Yes and yes</source>
        <translation>合并不同写法，如 Yes 与 yes</translation>
    </message>
    <message>
        <source>The file as it was read</source>
        <translation>读取到的文件内容</translation>
    </message>
    <message>
        <source>How the file was read</source>
        <translation>文件的读取方式</translation>
    </message>
    <message>
        <source>Click a type or a role to change it.</source>
        <translation>点击类型或用途即可更改。</translation>
    </message>
    <message>
        <source>Guess</source>
        <translation>自动判断</translation>
    </message>
    <message>
        <source>{choice} (guessed)</source>
        <translation>{choice}（自动判断）</translation>
    </message>
    <message>
        <source>Comma</source>
        <translation>逗号</translation>
    </message>
    <message>
        <source>Semicolon</source>
        <translation>分号</translation>
    </message>
    <message>
        <source>Tab</source>
        <translation>制表符</translation>
    </message>
    <message>
        <source>Spaces</source>
        <translation>空格</translation>
    </message>
    <message>
        <source>Vertical bar</source>
        <translation>竖线</translation>
    </message>
    <message>
        <source>Point</source>
        <translation>句点</translation>
    </message>
    <message>
        <source>Column names</source>
        <translation>列名</translation>
    </message>
    <message>
        <source>Vote</source>
        <translation>投票</translation>
    </message>
    <message>
        <source>Adjusted</source>
        <translation>修正后</translation>
    </message>
    <message>
        <source>Normalised, as the distance sees them</source>
        <translation>显示归一化后用于计算距离的值</translation>
    </message>
    <message>
        <source>All rows</source>
        <translation>所有行</translation>
    </message>
    <message>
        <source>Scatter plot</source>
        <translation>散点图</translation>
    </message>
    <message>
        <source>Every training row goes through these steps. Here are the nearest.</source>
        <translation>训练数据的每一行都要经过以下步骤，这里只列出最近的几行。</translation>
    </message>
    <message>
        <source>Only the {n} columns that add most are shown; the sums count them all.</source>
        <translation>只显示贡献最大的 {n} 列；求和时计入所有列。</translation>
    </message>
    <message>
        <source>Query</source>
        <translation>待预测</translation>
    </message>
    <message>
        <source>Scale</source>
        <translation>缩放</translation>
    </message>
    <message>
        <source>The query minus each row.</source>
        <translation>用待预测的行减去每一行。</translation>
    </message>
    <message>
        <source>Two categories are 1 apart unless they are the same.</source>
        <translation>两个分类取值相同时相差 0，否则相差 1。</translation>
    </message>
    <message>
        <source>Subtract</source>
        <translation>相减</translation>
    </message>
    <message>
        <source>Square</source>
        <translation>平方</translation>
    </message>
    <message>
        <source>Drop the signs</source>
        <translation>取绝对值</translation>
    </message>
    <message>
        <source>At distance d a vote is multiplied by exp(−{rate} × (d − d₁)) × (d₁ + {offset}) ÷ (d + {offset}), where d₁ is the nearest distance.</source>
        <translation>距离为 d 的一票要乘以 exp(−{rate} × (d − d₁)) × (d₁ + {offset}) ÷ (d + {offset})，其中 d₁ 是最近的距离。</translation>
    </message>
    <message>
        <source>Each amount is adjusted by how its score differs from the query’s.</source>
        <translation>每个近邻的数值，都按它与待预测行的得分之差加以修正。</translation>
    </message>
    <message>
        <source>Sort</source>
        <translation>排序</translation>
    </message>
    <message>
        <source>Average</source>
        <translation>求平均</translation>
    </message>
    <message>
        <source>The mean, weighted by the votes.</source>
        <translation>以票数为权重求平均值。</translation>
    </message>
    <message>
        <source>Score for {name}</source>
        <translation>{name} 的得分</translation>
    </message>
    <message>
        <source>Of these distances</source>
        <translation>占距离的比例</translation>
    </message>
    <message>
        <source>The distance is the square root of the sum.</source>
        <translation>距离是总和的平方根。</translation>
    </message>
    <message>
        <source>Sum</source>
        <translation>求和</translation>
    </message>
    <message>
        <source>Each column’s difference, stretched by how much it matters there.</source>
        <translation>求出每列的差值，并按该列在此处的重要程度放大或缩小。</translation>
    </message>
    <message>
        <source>A score is a weighted sum of all the columns.</source>
        <translation>得分是所有列的加权和。</translation>
    </message>
    <message>
        <source>Their sum is the distance.</source>
        <translation>各项之和就是距离。</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>比较</translation>
    </message>
    <message>
        <source>Nearest first. The first k = {k} vote; rows level with the last share its vote.</source>
        <translation>由近到远排列。前 k = {k} 行投票；与最后一行等距的行平分它的票。</translation>
    </message>
    <message>
        <source>The answer is {label}.</source>
        <translation>答案是 {label}。</translation>
    </message>
    <message>
        <source>Each value becomes (value − minimum) ÷ (maximum − minimum).</source>
        <translation>每个值变为（值 − 最小值）÷（最大值 − 最小值）。</translation>
    </message>
    <message>
        <source>Each value becomes (value − mean) ÷ standard deviation.</source>
        <translation>每个值变为（值 − 平均值）÷ 标准差。</translation>
    </message>
    <message>
        <source>Scaling is off, so columns with large numbers count for more.</source>
        <translation>未缩放，因此数值大的列影响更大。</translation>
    </message>
    <message>
        <source>Open a table</source>
        <translation>打开表格</translation>
    </message>
    <message>
        <source>Copy the cells in your spreadsheet first, with their header.</source>
        <translation>请先在电子表格中复制单元格，连同表头。</translation>
    </message>
    <message>
        <source>Open a table…</source>
        <translation>打开表格…</translation>
    </message>
    <message>
        <source>Paste from a spreadsheet</source>
        <translation>从电子表格粘贴</translation>
    </message>
    <message>
        <source>How good</source>
        <translation>预测效果</translation>
    </message>
    <message>
        <source>Pages of the table</source>
        <translation>表格的各个页面</translation>
    </message>
    <message>
        <source>CSV, text, Excel, OpenDocument, Parquet, JSON, ARFF or Orange; zipped too</source>
        <translation>支持 CSV、文本、Excel、OpenDocument、Parquet、JSON、ARFF、Orange 及其压缩包</translation>
    </message>
    <message>
        <source>One row for each example, and one column to predict: a class or an amount.</source>
        <translation>每个样本一行，其中一列是要预测的类别或数值。</translation>
    </message>
    <message>
        <source>Or try:</source>
        <translation>或者试试：</translation>
    </message>
    <message>
        <source>Playground</source>
        <translation>演练场</translation>
    </message>
    <message>
        <source>Pages</source>
        <translation>页面</translation>
    </message>
    <message>
        <source>New here? Follow the chapter</source>
        <translation>第一次用？跟着书学</translation>
    </message>
    <message>
        <source>My work</source>
        <translation>我的作品</translation>
    </message>
    <message>
        <source>Save the work, with its data in it</source>
        <translation>保存作品（含数据）</translation>
    </message>
    <message>
        <source>Your data</source>
        <translation>你的数据</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>{column} is far longer here than in the examples. Write minutes as 0:28:30.</source>
        <translation>这里的 {column} 比样本中的长得多。分钟请写成 0:28:30 的形式。</translation>
    </message>
    <message>
        <source>{column} needs a time such as 14:30.</source>
        <translation>{column} 需要 14:30 这样的时间。</translation>
    </message>
    <message>
        <source>{column} needs a number, not a time.</source>
        <translation>{column} 需要数值，而不是时间。</translation>
    </message>
    <message>
        <source>{column} is in “{given}” here, but in “{unit}” in the examples. Convert it.</source>
        <translation>这里的 {column} 以“{given}”为单位，而样本以“{unit}”为单位。请先换算。</translation>
    </message>
    <message>
        <source>{column} holds percentages. Write its values with the sign, such as 5%.</source>
        <translation>{column} 是百分数。请带上百分号，例如 5%。</translation>
    </message>
    <message>
        <source>{column} has no % signs in the examples, so 5% could be 5 or 0.05. Write its values as the examples do.</source>
        <translation>样本中的 {column} 不带 % 号，因此 5% 既可能是 5，也可能是 0.05。请按样本的写法填写。</translation>
    </message>
    <message>
        <source>{column} is in “{unit}” in the examples, but far larger here. Convert it.</source>
        <translation>样本中的 {column} 以“{unit}”为单位，而这里的值大得多。请先换算。</translation>
    </message>
    <message>
        <source>{column} is in “{given}” here, but the examples have no unit and are of another size. Write its values as the examples do.</source>
        <translation>这里的 {column} 以“{given}”为单位，而样本没有单位，数量级也不同。请按样本的写法填写。</translation>
    </message>
    <message>
        <source>A threshold needs a target with exactly two classes.</source>
        <translation>只有目标列恰好有两个类别时，才能设置阈值。</translation>
    </message>
    <message>
        <source>There is no class called “{name}”.</source>
        <translation>没有名为“{name}”的类别。</translation>
    </message>
    <message>
        <source>{name} is damaged, so it cannot be opened.</source>
        <translation>{name} 已损坏，无法打开。</translation>
    </message>
    <message>
        <source>{name} was saved by a newer kNN Desktop. Update to open it.</source>
        <translation>{name} 是用更新版本的 kNN Desktop 保存的。请升级后再打开。</translation>
    </message>
    <message>
        <source>{name}, line 1: the symbol’s label is damaged.</source>
        <translation>{name} 第 1 行：符号的标签已损坏。</translation>
    </message>
    <message>
        <source>{name} has more than {n} separate marks. Crop it to the writing.</source>
        <translation>{name} 中互不相连的笔迹超过 {n} 处。请裁剪图片，只留下写字的部分。</translation>
    </message>
    <message>
        <source>{name} is damaged: its table cannot be read.</source>
        <translation>{name} 已损坏，无法读取其中的表格。</translation>
    </message>
    <message>
        <source>{name}, line {line}: a quotation mark is never closed. Correct that line.</source>
        <translation>{name} 第 {line} 行：引号没有配对。请修正该行。</translation>
    </message>
    <message>
        <source>{name} is a damaged or locked Parquet file. Save it again.</source>
        <translation>{name} 是已损坏或已加密的 Parquet 文件。请重新保存。</translation>
    </message>
    <message>
        <source>{name}, line {line}: this is not valid JSON. Correct that line.</source>
        <translation>{name} 第 {line} 行：不是有效的 JSON。请修正该行。</translation>
    </message>
    <message>
        <source>{name} is JSON, but not a list of records with one object for each row.</source>
        <translation>{name} 是 JSON 文件，但不是每行对应一个对象的记录列表。</translation>
    </message>
    <message>
        <source>{name} is damaged or locked, so it cannot be unpacked.</source>
        <translation>{name} 已损坏或设有密码，无法解压。</translation>
    </message>
    <message>
        <source>What arrived is another file, perhaps a network’s sign-in page.</source>
        <translation>收到的不是所需的文件，可能是网络的登录页面。</translation>
    </message>
    <message>
        <source>The proxy did not pass the request on. Check the proxy settings.</source>
        <translation>代理服务器没有转发请求。请检查代理设置。</translation>
    </message>
    <message>
        <source>The server’s certificate could not be verified. The computer’s date may be wrong, or this network may inspect secure connections.</source>
        <translation>无法验证服务器的证书。可能是电脑的日期不对，或当前网络会检查加密连接。</translation>
    </message>
    <message>
        <source>The server refused it (HTTP {status}). Try again later.</source>
        <translation>服务器拒绝了请求（HTTP {status}）。请稍后重试。</translation>
    </message>
    <message>
        <source>The connection failed. Check the internet connection and try again.</source>
        <translation>连接失败。请检查网络后重试。</translation>
    </message>
    <message>
        <source>Could not download {name}. {cause} You can also add the book’s files from a folder.</source>
        <translation>无法下载 {name}。{cause}也可以从文件夹添加书中的文件。</translation>
    </message>
    <message>
        <source>The set “{name}” has been deleted.</source>
        <translation>符号集“{name}”已被删除。</translation>
    </message>
    <message>
        <source>There is already a set called “{name}”.</source>
        <translation>已有名为“{name}”的符号集。</translation>
    </message>
    <message>
        <source>Digits, or a set of your own symbols</source>
        <translation>数字，或你自己的符号集</translation>
    </message>
    <message>
        <source>Name of the new set</source>
        <translation>新符号集的名称</translation>
    </message>
    <message>
        <source>Name it, then press Enter</source>
        <translation>输入名称后按回车键</translation>
    </message>
    <message>
        <source>Digits 0–9</source>
        <translation>数字 0–9</translation>
    </message>
    <message>
        <source>New set of symbols…</source>
        <translation>新建符号集…</translation>
    </message>
    <message>
        <source>Delete “{name}”</source>
        <translation>删除“{name}”</translation>
    </message>
    <message>
        <source>Bring back “{name}”</source>
        <translation>恢复“{name}”</translation>
    </message>
    <message>
        <source>Strip for writing several characters</source>
        <translation>可连写多个字符的书写栏</translation>
    </message>
    <message>
        <source>The picture</source>
        <translation>图片</translation>
    </message>
    <message>
        <source>Left and Right put each character on the grid.</source>
        <translation>按左右方向键，可把各个字符依次放到画板上。</translation>
    </message>
    <message>
        <source>What matters</source>
        <translation>关键因素</translation>
    </message>
    <message>
        <source>Trying each column…</source>
        <translation>正在逐列检验…</translation>
    </message>
    <message>
        <source>How much worse the answers get when a column is shuffled.</source>
        <translation>把某一列随机打乱后，预测会变差多少。</translation>
    </message>
    <message>
        <source>A line is steep where a difference in that number counts most.</source>
        <translation>曲线越陡的地方，该数值的差异影响越大。</translation>
    </message>
    <message>
        <source>{n} more columns matter less.</source>
        <translation>另有 {n} 列影响较小。</translation>
    </message>
    <message>
        <source>{k}: training error {training}, leave-one-out {left_out}</source>
        <translation>{k}：训练误差 {training}，留一法误差 {left_out}</translation>
    </message>
    <message>
        <source>These answers use the plotted columns alone.</source>
        <translation>这些答案只依据图中的列。</translation>
    </message>
    <message>
        <source>The answers shown are for {values}.</source>
        <translation>图中答案的前提：{values}。</translation>
    </message>
    <message>
        <source>× is at {values}.</source>
        <translation>× 的位置：{values}。</translation>
    </message>
    <message>
        <source>Errors are from a sample of {n} rows.</source>
        <translation>误差根据抽取的 {n} 行得出。</translation>
    </message>
    <message>
        <source>Errors are RMSE.</source>
        <translation>误差指 RMSE。</translation>
    </message>
    <message>
        <source>This plot as PNG or SVG…</source>
        <translation>当前图（PNG 或 SVG）…</translation>
    </message>
    <message>
        <source>Several values of k, side by side…</source>
        <translation>多个 k 值并排对比…</translation>
    </message>
    <message>
        <source>Values of k</source>
        <translation>k 的取值</translation>
    </message>
    <message>
        <source>Show × and its neighbours</source>
        <translation>显示 × 及其近邻</translation>
    </message>
    <message>
        <source>Canvas</source>
        <translation>画布</translation>
    </message>
    <message>
        <source>Label noise</source>
        <translation>标签噪声</translation>
    </message>
    <message>
        <source>Useless columns</source>
        <translation>无关列</translation>
    </message>
    <message>
        <source>Gives some points a wrong class, or shakes every amount</source>
        <translation>把一些点改成错误的类别，或给每个数值加上随机扰动</translation>
    </message>
    <message>
        <source>Adds columns of random numbers. See how the learned distance copes with them.</source>
        <translation>加入几列随机数，看看自学习距离如何应对。</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>加点</translation>
    </message>
    <message>
        <source>Spray</source>
        <translation>喷点</translation>
    </message>
    <message>
        <source>Erase</source>
        <translation>擦除</translation>
    </message>
    <message>
        <source>Probe</source>
        <translation>探测</translation>
    </message>
    <message>
        <source>Class {name}</source>
        <translation>{name} 类</translation>
    </message>
    <message>
        <source>The book’s four points</source>
        <translation>书中的四个点</translation>
    </message>
    <message>
        <source>Blobs</source>
        <translation>团簇</translation>
    </message>
    <message>
        <source>Moons</source>
        <translation>双月牙</translation>
    </message>
    <message>
        <source>Circles</source>
        <translation>同心圆</translation>
    </message>
    <message>
        <source>A spiral</source>
        <translation>螺旋</translation>
    </message>
    <message>
        <source>Unbalanced classes</source>
        <translation>类别不平衡</translation>
    </message>
    <message>
        <source>Axes on very different scales</source>
        <translation>两轴尺度悬殊</translation>
    </message>
    <message>
        <source>One column: a wave</source>
        <translation>单列回归：波浪</translation>
    </message>
    <message>
        <source>One column: steps</source>
        <translation>单列回归：阶梯</translation>
    </message>
    <message>
        <source>Start with</source>
        <translation>预设数据</translation>
    </message>
    <message>
        <source>Points as CSV…</source>
        <translation>数据点（CSV）…</translation>
    </message>
    <message>
        <source>Send to Your data</source>
        <translation>发送到“你的数据”</translation>
    </message>
    <message>
        <source>One column: y from x</source>
        <translation>单列回归：由 x 预测 y</translation>
    </message>
    <message>
        <source>1 point</source>
        <translation>1 个点</translation>
    </message>
    <message>
        <source>{n} points</source>
        <translation>{n} 个点</translation>
    </message>
    <message>
        <source>At ×, y is about</source>
        <translation>× 处的 y 约为</translation>
    </message>
    <message>
        <source>At ×, the class is</source>
        <translation>× 处的类别是</translation>
    </message>
    <message>
        <source>No points yet</source>
        <translation>还没有点</translation>
    </message>
    <message>
        <source>Click on the canvas, or start with a set.</source>
        <translation>请点击画布，或选一组预设数据。</translation>
    </message>
    <message>
        <source>The useless columns count too, so points that look near may not be.</source>
        <translation>无关列也计入距离，所以看着近的点未必真的近。</translation>
    </message>
    <message>
        <source>Click to add a point. Drag a point or × to move it.</source>
        <translation>点击可添加点。拖动可移动点或 ×。</translation>
    </message>
    <message>
        <source>Drag to spray points. A right click moves ×.</source>
        <translation>拖动可喷出一片点。右键单击可移动 ×。</translation>
    </message>
    <message>
        <source>Drag over points to erase them. A right click moves ×.</source>
        <translation>拖过的点会被擦除。右键单击可移动 ×。</translation>
    </message>
    <message>
        <source>Click or drag to move ×, and see who votes.</source>
        <translation>点击或拖动可移动 ×，看看哪些点在投票。</translation>
    </message>
    <message>
        <source>Note on this work</source>
        <translation>作品备注</translation>
    </message>
    <message>
        <source>A note for whoever opens this work.</source>
        <translation>给打开这份作品的人留几句话。</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>上一步</translation>
    </message>
    <message>
        <source>Next</source>
        <translation>下一步</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>完成</translation>
    </message>
    <message>
        <source>Step {n} of {total}</source>
        <translation>第 {n} 步，共 {total} 步</translation>
    </message>
    <message>
        <source>Built-in data stands in for the book’s files, so the figures differ from its own.</source>
        <translation>这里用内置数据代替了书中的文件，因此结果与书中不同。</translation>
    </message>
    <message>
        <source>Present</source>
        <translation>演示</translation>
    </message>
    <message>
        <source>Leave (Esc)</source>
        <translation>退出（Esc）</translation>
    </message>
    <message>
        <source>Test error</source>
        <translation>测试误差</translation>
    </message>
    <message>
        <source>Training error</source>
        <translation>训练误差</translation>
    </message>
    <message>
        <source>Errors</source>
        <translation>错误率</translation>
    </message>
    <message>
        <source>← fits the noise</source>
        <translation>← 拟合噪声</translation>
    </message>
    <message>
        <source>smoother →</source>
        <translation>更平滑 →</translation>
    </message>
    <message>
        <source>False alarms</source>
        <translation>误报率</translation>
    </message>
    <message>
        <source>Found</source>
        <translation>召回率</translation>
    </message>
    <message>
        <source>{data} (n = {n}). {settings}.</source>
        <translation>{data}（n = {n}）。{settings}。</translation>
    </message>
    <message>
        <source>The class to find</source>
        <translation>要找出的类别</translation>
    </message>
    <message>
        <source>Reset</source>
        <translation>重置</translation>
    </message>
    <message>
        <source>from {share} of the vote</source>
        <translation>需得票 {share}</translation>
    </message>
    <message>
        <source>Misses and false alarms</source>
        <translation>漏报与误报</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>测试记录</translation>
    </message>
    <message>
        <source>With only {n} rows, a test says little.</source>
        <translation>只有 {n} 行，测试结果参考价值不大。</translation>
    </message>
    <message>
        <source>Not tested</source>
        <translation>尚未测试</translation>
    </message>
    <message>
        <source>The row that you left out is not tested, which may flatter the result.</source>
        <translation>你排除的那一行未参与测试，结果可能偏乐观。</translation>
    </message>
    <message>
        <source>The {n} rows that you left out are not tested, which may flatter the result.</source>
        <translation>你排除的 {n} 行未参与测试，结果可能偏乐观。</translation>
    </message>
    <message>
        <source>Another row</source>
        <translation>换一行</translation>
    </message>
    <message>
        <source>Predict a whole file…</source>
        <translation>批量预测…</translation>
    </message>
    <message>
        <source>The last file’s answers</source>
        <translation>上次批量预测的结果</translation>
    </message>
    <message>
        <source>A row to predict</source>
        <translation>要预测的行</translation>
    </message>
    <message>
        <source>Row {row} of your table, changed</source>
        <translation>表格第 {row} 行（已修改）</translation>
    </message>
    <message>
        <source>Row {row} of your table</source>
        <translation>表格第 {row} 行</translation>
    </message>
    <message>
        <source>{column} of row {row}, as the other rows see it. Really: {real}.</source>
        <translation>用其他行预测第 {row} 行的 {column}。实际为 {real}。</translation>
    </message>
    <message>
        <source>Predict the row with no answer</source>
        <translation>预测没有答案的那一行</translation>
    </message>
    <message>
        <source>Predict the {n} rows with no answer</source>
        <translation>预测没有答案的 {n} 行</translation>
    </message>
    <message>
        <source>The firmest come first. They may be mislabelled, or only unusual.</source>
        <translation>最可疑的排在前面。它们可能标错了，也可能只是比较特殊。</translation>
    </message>
    <message>
        <source>Rows to check</source>
        <translation>可疑的行</translation>
    </message>
    <message>
        <source>Leave this row out</source>
        <translation>排除这一行</translation>
    </message>
    <message>
        <source>Checking the rows…</source>
        <translation>正在检查各行…</translation>
    </message>
    <message>
        <source>{n} row disagrees with its neighbours</source>
        <translation>有 {n} 行与近邻不一致</translation>
    </message>
    <message>
        <source>{n} rows disagree with their neighbours</source>
        <translation>有 {n} 行与近邻不一致</translation>
    </message>
    <message>
        <source>Typical errors off</source>
        <translation>典型误差的倍数</translation>
    </message>
    <message>
        <source>Against it</source>
        <translation>反对票</translation>
    </message>
    <message>
        <source>Recorded</source>
        <translation>记录值</translation>
    </message>
    <message>
        <source>Neighbours say</source>
        <translation>近邻的判断</translation>
    </message>
    <message>
        <source>Row {row} is recorded as {real}. Its neighbours say {answer}.</source>
        <translation>第 {row} 行记录为 {real}，近邻的判断是 {answer}。</translation>
    </message>
    <message>
        <source>Put all {n} back</source>
        <translation>恢复全部 {n} 行</translation>
    </message>
    <message>
        <source>Restore these settings</source>
        <translation>恢复这次的设置</translation>
    </message>
    <message>
        <source>Keep only the useful columns</source>
        <translation>只保留有用的列</translation>
    </message>
    <message>
        <source>Only {column} clearly matters</source>
        <translation>只有 {column} 有明显影响</translation>
    </message>
    <message>
        <source>{column} matters most</source>
        <translation>{column} 的影响最大</translation>
    </message>
    <message>
        <source>No column has a clear effect</source>
        <translation>没有哪一列有明显影响</translation>
    </message>
    <message>
        <source>The saved picture is damaged.</source>
        <translation>保存的图片已损坏。</translation>
    </message>
    <message>
        <source>There is not enough memory for this. Try fewer rows or columns.</source>
        <translation>内存不足。请减少行数或列数后再试。</translation>
    </message>
    <message>
        <source>Something went wrong in the program.</source>
        <translation>程序出了点问题。</translation>
    </message>
    <message>
        <source>There is room for {n} points.</source>
        <translation>最多只能放 {n} 个点。</translation>
    </message>
</context>
</TS>
