citecue-close = 关闭
citecue-copy = 复制
citecue-start = 启动 CiteCue
citecue-resume = 继续
citecue-retracted = 已撤稿
citecue-untitled = 无标题
citecue-altered = （非原文照录）

## Moves

citecue-move-background = 背景
citecue-move-objective = 目的
citecue-move-method = 方法
citecue-move-result = 结果
citecue-move-conclusion = 结论
citecue-move-other = 其他
citecue-move-untagged = 尚未标注

## Papers and quotes

citecue-authors =
    { $count ->
        [1] { $first }
        [2] { $first } 和 { $second }
       *[other] { $first } 等
    }
citecue-nothing-fits = 文库中似乎没有合适的文献。最接近的是：
citecue-still-reading = CiteCue 尚未读完你的文库，暂时无法判断。
citecue-source-body =
    { $page ->
        [none] 全文
       *[other] 第 { $page } 页
    }
citecue-source-highlight =
    { $page ->
        [none] 你的高亮
       *[other] 你的高亮，第 { $page } 页
    }
citecue-source-note = 你的笔记
citecue-source-citation =
    { $page ->
        [none] { $name } 的引用
       *[other] { $name } 的引用，第 { $page } 页
    }
citecue-source-abstract =
    { $page ->
        [none] 摘要
       *[other] 摘要，第 { $page } 页
    }
citecue-source-title = 标题
citecue-source-gone = 该文件已不在文库中。
citecue-verdict-supports = 支持你的论点
citecue-verdict-contradicts = 与你的论点相矛盾
citecue-verdict-on-topic = 主题相关

## The backend

citecue-status-connecting = 正在连接 CiteCue…
citecue-status-starting = 正在启动 CiteCue…
citecue-status-stopped = CiteCue 未在运行。
citecue-status-failed = CiteCue 因故障而停止。
citecue-status-error = 无法为文库建立索引：{ $message }
citecue-status-bad-home = CiteCue 的主文件夹必须是完整路径，而不是“{ $home }”。请在“设置 > CiteCue”中修改。
citecue-status-other-library = CiteCue 索引的是 { $library }，而不是当前 Zotero 的文库。如需更改，请运行：
citecue-status-paused = 索引已暂停。
citecue-status-paused-at = 索引已暂停，已完成 { $share }。
citecue-status-notices = 有 { $count } 条关于文库的提示
citecue-status-indexing = 索引进度
citecue-status-step = 第 { $step } 步，共 { $steps } 步：{ $stage }
citecue-status-count = { $done } / { $total }
citecue-status-minutes = 约剩 { $minutes } 分钟
citecue-stage =
    { $id ->
        [waiting] 正在等待另一个 CiteCue 完成
        [library] 正在读取文库
        [records] 正在读取标题和作者
        [manuscripts] 正在读取手稿
        [download] 正在获取语言模型
        [export] 正在准备语言模型
        [embedding] 正在阅读摘要
        [files] 正在读取全文
        [references] 正在匹配参考文献
        [tagging] 正在查找摘要中的方法与结果
        [citing] 正在学习每篇文献因何被引
        [graph] 正在学习文献间的引用关系
        [judge] 正在获取用于判断论点的模型
        [passages] 正在研读主要段落
        [body_moves] 正在查找全文中的方法与结果
        [filing] 正在学习你的分类
        [coresc] 正在标注摘要的 CoreSC 类别
       *[other] 正在建立索引
    }
citecue-fault-unreachable = CiteCue 没有响应。
citecue-fault-not-indexed = 此条目尚未建立索引。
citecue-fault-unsupported = 此版本的 Zotero 缺少 CiteCue 这项功能所需的接口（{ $api }）。其他功能不受影响。更新插件或可解决。
citecue-fault-unexpected = CiteCue 的这项功能出错：{ $message }

## First run

citecue-install-title = 请先安装 CiteCue 程序
citecue-install-why = 本插件需要它来阅读你的文献。它在你的电脑上运行，不会向外发送你的任何文字。
citecue-install-tools = 先安装 Python 3.11 或更高版本，再安装用于安装 Python 程序的 pipx：
citecue-install-terminal =
    找到你下载的 CiteCue 文件夹（其中有 README.md）。打开{ $system ->
        [windows] “开始”菜单中的 PowerShell
        [mac] “应用程序 > 实用工具”中的“终端”
       *[other] 终端
    }，输入 cd 和一个空格，把该文件夹拖入窗口，然后按回车键。
citecue-install-run = 在其中粘贴以下命令并按回车键。下载量可达数 GB，需要几分钟。
citecue-install-return = 回到这里。CiteCue 会自动启动并读取你的文库。
citecue-install-elsewhere = 已用其他方式安装？运行一次“citecue serve”，此后插件就能找到它。

## Menus

citecue-menu =
    .label = CiteCue
citecue-table-menu =
    .label = 新建综述表…
citecue-search-items-menu =
    .label = 在所选文献中查找…
citecue-search-list-menu =
    .label = 在这些文献中查找…
citecue-similar-menu =
    .label = 查找相似文献
citecue-alike-title = 相似文献
citecue-alike-heading =
    { $count ->
        [1] 与“{ $title }”相似的文献
       *[other] 与这 { $count } 篇相似的其他文献
    }
citecue-similar-sampled = 以下结果基于其中抽取的 { $count } 篇。

## Review tables

citecue-tables-menu =
    .label = 综述表…
citecue-tables-title = 综述表
citecue-tables-none = 还没有综述表。右键点击一个分类或若干条目，选择“CiteCue > 新建综述表”。
citecue-tables-open = 在浏览器中打开
citecue-tables-opened = 正在浏览器中打开该表。
citecue-tables-save = 保存为笔记
citecue-tables-reading = 正在阅读文献：{ $done } / { $total }…
citecue-tables-open-note = 打开
citecue-tables-saved = 已保存为“我的文库”中的新笔记。

## Item pane

citecue-section =
    .label = CiteCue
citecue-sidenav =
    .tooltiptext = CiteCue
citecue-abstract = 摘要语步
citecue-no-abstract = 此条目没有摘要。
citecue-abstract-from-pdf = 此摘要取自附件。
citecue-correct = 更正此语步
citecue-corrected = 你已更正此语步
citecue-undo-correction = 撤销我的更正
citecue-filing-title = 可能属于
citecue-filing-file = 归入此分类
citecue-filing-like = 类似于 { $title }
citecue-filing-done = 已归入 { $path }。
citecue-cites = 引用了文库中的 { $count } 篇
citecue-cited-by = 被文库中的 { $count } 篇引用
citecue-similar = 相似文献
citecue-more-papers = 另有 { $count } 篇

## Filter

citecue-filter-menu =
    .label = 按方法或结果筛选…
citecue-filter-title = 按方法或结果筛选
citecue-filter-placeholder = 哪些论文使用了随机对照试验？
citecue-filter-any = 不限
citecue-filter-hint = 输入问题或选择一个语步。CiteCue 会在上方列表的条目中查找。
citecue-filter-welcome = CiteCue 正在本机读取你的文库。你可以继续工作，也可以开始查找：读得越多，结果越好。
citecue-filter-empty = 这里没有文献。
citecue-filter-scope = 仅限所选的 { $count } 篇。
citecue-filter-whole-list = 在整个列表中查找
citecue-filter-summary =
    { $count ->
        [0] { $searched } 个条目中没有匹配的文献。
       *[other] { $searched } 个条目中有 { $count } 篇匹配。
    }{ $textless ->
        [0] { "" }
       *[other] 有 { $textless } 篇只有标题可供查找。
    }
citecue-filter-so-far =
    { $count ->
        [0] CiteCue 尚未读完你的文库。找到匹配的文献后会显示在这里。
       *[other] 目前有 { $count } 篇匹配。CiteCue 尚未读完你的文库。
    }
citecue-filter-others = 最接近但不匹配的文献（{ $count }）
citecue-filter-more = 显示更多
citecue-filter-ticked = 已勾选 { $count } 篇
citecue-filter-select = 在列表中选中
citecue-filter-save = 保存为分类
citecue-filter-table = 新建综述表
citecue-filter-saved = 已将 { $count } 篇保存到新分类“{ $name }”。

## Notes

citecue-note-title = 引文推荐
citecue-note-hint = 写下一句话，即可看到可以引用的文献。
citecue-note-none = 此处没有可推荐的文献。
citecue-note-nothing-else-fits = 似乎没有其他合适的文献。最接近的是：
citecue-note-reading = 正在细读文献…
citecue-note-unread = 无法细读这些文献：{ $message }
citecue-note-cite = 引用
citecue-note-cited = 已引用
citecue-note-show = 在文库中显示
citecue-note-refused-behind = 未引用：列表尚未更新。
citecue-note-refused-absent = 未引用：列表中没有这个编号。
citecue-note-refused-changed = 未引用：列表刚刚发生变化。
citecue-note-refused-cited = 此处已引用该文献。
citecue-note-refused-edited = 未引用：该条目已被修改或删除。
citecue-note-confidence = 你在此处引用该文献的概率

## Works that the library lacks

citecue-missing-menu =
    .label = 文库中缺少的文献…
citecue-missing-title = 文库中缺少的文献
citecue-missing-for-claim = 不在文库中；你的文献就此引用了它们
citecue-missing-loading = 正在查阅文献的参考文献列表…
citecue-missing-found =
    { $count ->
        [0] 尚未发现缺少的文献。
       *[other] 你的文献引用了 { $count } 篇文库中没有的文献，按被引次数排列。
    }
citecue-missing-no-doi = 无 DOI
citecue-missing-cited-by = 被文库中的 { $count } 篇引用：
citecue-missing-citer-gone = 该文献已被修改或删除。
citecue-missing-more = 另有 { $count } 句
citecue-missing-copy = 复制参考文献
citecue-missing-copied = 已复制。
citecue-missing-add = 添加到 Zotero
citecue-missing-add-hint = Zotero 将联网查询此 DOI，不会发送其他内容。
citecue-missing-changed = 未添加：列表刚刚发生变化，请重新查看。
citecue-missing-adding = 正在查询 DOI…
citecue-missing-added = 已添加到“{ $library }”：
citecue-missing-present = “{ $library }”中已有：
citecue-missing-not-found = 未添加：Zotero 未查到 { $doi }。请检查网络连接，或复制参考文献后自行检索。
citecue-missing-read-only = 未添加：你无权编辑“{ $library }”。

## Reader

citecue-reader-find = 在我的文库中查找
citecue-reader-title = 与这段文字相关的文献
citecue-reader-none = 文库中没有其他匹配的文献。

## Preferences

citecue-prefs-notes = 笔记
citecue-prefs-suggest =
    .label = 写笔记时推荐引文
citecue-prefs-count = 推荐数量：
citecue-prefs-backend = CiteCue 程序
citecue-prefs-start =
    .label = 未运行时自动启动
citecue-prefs-home = 主文件夹：
citecue-prefs-home-hint = 除非运行 CiteCue 时使用了 --home，否则请留空。
