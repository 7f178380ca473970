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
citecue-source-body =
    { $page ->
        [0] 全文
       *[other] 第 { $page } 页
    }
citecue-source-highlight =
    { $page ->
        [0] 你的高亮
       *[other] 你的高亮，第 { $page } 页
    }
citecue-source-note = 你的笔记
citecue-source-citation =
    { $page ->
        [0] { $name } 的引用
       *[other] { $name } 的引用，第 { $page } 页
    }
citecue-source-abstract =
    { $page ->
        [0] 摘要
       *[other] 摘要，第 { $page } 页
    }
citecue-source-title = 标题
citecue-verdict-supports = 支持你的论点
citecue-verdict-contradicts = 与你的论点相矛盾
citecue-verdict-on-topic = 主题相关

## The backend

citecue-status-connecting = 正在连接 CiteCue…
citecue-status-starting = 正在启动 CiteCue…
citecue-status-missing = 尚未安装 CiteCue 程序。请在终端中进入其源代码文件夹并运行：
citecue-status-stopped = CiteCue 未在运行。
citecue-status-failed = CiteCue 因故障而停止。
citecue-status-error = 无法为文库建立索引：{ $message }
citecue-status-bad-home = CiteCue 的主文件夹必须是完整路径，而不是“{ $home }”。请在“设置 > CiteCue”中修改。
citecue-status-other-library = CiteCue 索引的是 { $library }，而不是当前 Zotero 的文库。如需更改，请运行：
citecue-status-paused = 索引已暂停。
citecue-status-notices = 有 { $count } 条关于文库的提示
citecue-status-indexing =
    { $minutes ->
        [0] { $stage }…
       *[other] { $stage }，约剩 { $minutes } 分钟
    }
citecue-stage =
    { $id ->
        [waiting] 正在等待另一个索引进程
        [library] 正在读取文库
        [records] 正在读取标题和作者
        [manuscripts] 正在读取手稿
        [download] 正在获取编码器
        [export] 正在准备编码器
        [embedding] 正在编码摘要
        [files] 正在读取全文
        [references] 正在匹配参考文献
        [tagging] 正在标注语步
        [citing] 正在编码引文句
        [graph] 正在学习引文网络
        [judge] 正在获取用于判断论点的模型
        [passages] 正在编码全文段落
        [body_moves] 正在标注全文语步
        [filing] 正在学习你的分类
        [coresc] 正在标注摘要的 CoreSC 类别
       *[other] 正在建立索引
    }
citecue-fault-unreachable = CiteCue 没有响应。
citecue-fault-not-indexed = 此条目尚未建立索引。
citecue-fault-unsupported = 此版本的 Zotero 缺少 CiteCue 这项功能所需的接口（{ $api }）。其他功能不受影响。更新插件或可解决。
citecue-fault-unexpected = CiteCue 的这项功能出错：{ $message }

## Item pane

citecue-section =
    .label = CiteCue
citecue-sidenav =
    .tooltiptext = CiteCue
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

## Filter

citecue-filter-menu =
    .label = 按方法或结果筛选…
citecue-filter-title = 按方法或结果筛选
citecue-filter-placeholder = 哪些论文使用了随机对照试验？
citecue-filter-any = 不限
citecue-filter-hint = 输入问题或选择一个语步。CiteCue 会在上方列表的条目中查找。
citecue-filter-found =
    { $count ->
        [0] 列表的 { $searched } 个条目中没有高度匹配的文献
       *[other] 列表的 { $searched } 个条目中有 { $count } 篇高度匹配
    }
citecue-filter-too-many = 仅列出 { $searched } 个条目中前 { $count } 篇高度匹配的文献。缩小列表或细化问题可查看其余文献。
citecue-filter-distant = 匹配度较低
citecue-filter-more = 显示更多
citecue-filter-ticked = 已勾选 { $count } 篇
citecue-filter-select = 在列表中选中
citecue-filter-save = 保存为分类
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
