"""Everything the game says, in English and Chinese."""

from __future__ import annotations

PHRASES: dict[str, tuple[str, str]] = {
    # Playing
    "title": ("guesser", "读心术"),
    "welcome": (
        "Think of a character, real or fictional. Don't tell me who.",
        "心里想一个人，真实的、虚构的都行。先别告诉我。",
    ),
    "greeting": (
        "Come closer. Minds are quieter than you'd think.",
        "靠近一点，让我听听你在想谁。",
    ),
    "loading": ("Polishing the crystal ball…", "正在擦水晶球……"),
    "knows": ("I know {:,} characters, and learn more.", "我认识 {:,} 个角色，还会越学越多。"),
    "start": ("I'm ready", "想好了"),
    "yes": ("Yes", "是"),
    "no": ("No", "不是"),
    "unknown": ("Don't know", "不知道"),
    "probably": ("Probably", "可能是"),
    "probably-not": ("Probably not", "可能不是"),
    "progress": ("Question {} of {}", "第 {} 题，共 {} 题"),
    "history": ("Your answers", "你的回答"),
    "guess": ("Is it {}?", "是{}吗？"),
    "guess-title": ("{:.0%} sure", "{:.0%} 的把握"),
    "suspense": ("A face is taking shape…", "有个身影浮现出来了……"),
    "wrong": ("Not {}, then. Shall I keep trying?", "不是{}啊。让我再试试？"),
    "go-on": ("Keep trying", "继续猜"),
    "tell": ("I'll tell you", "我告诉你"),
    "won": ("I read your mind: {}.", "猜中了，就是{}！"),
    "asked": ("Questions asked: {}", "一共问了 {} 个问题"),
    "lost": ("You win this one.", "这局你赢了。"),
    "again": ("Play again", "再来一局"),
    "again?": ("Play again?", "再来一局吗？"),
    "plain-help": (
        "Answer y, n, ? (don't know), p (probably) or pn (probably not); u undoes and q quits.",
        "请回答：是(y)、不是(n)、不知道(?)、可能是(p)、可能不是(pn)；撤销(u)，退出(q)。",
    ),
    "plain-yes-no": ("Answer y or n.", "请回答：是(y) 或 不是(n)。"),
    "plain-skip": (
        "(A lone - skips the lesson, and < goes back.)",
        "（输入 - 跳过，输入 < 返回上一步。）",
    ),
    "plain-number": ("Type one of the numbers.", "请输入其中一个序号。"),
    # Teaching
    "teach": ("Teach me", "教教我"),
    "who": ("Who were you thinking of?", "你想的是谁？"),
    "who-hint": ("A name, in English, Chinese or pinyin", "输入名字：中文、英文或拼音"),
    "someone-new": ("Someone new: {}", "新角色：{}"),
    "namesake": ("Another {}, whom you don't know", "另一个{}（同名）"),
    "about": ("Describe this {} in a few words.", "用几个字介绍一下这位{}。"),
    "about-hint": ("Such as: my neighbour", "例如：我的邻居"),
    "slip": (
        "{question}\nYou said “{said}”, but my notes on {name} differ. Whose slip was it?",
        "{question}\n你回答“{said}”，和我对{name}的记录不一样。是谁弄错了？",
    ),
    "slip-unsure": ("Not sure", "说不准"),
    "slip-mine": ("Mine: I answered wrongly", "是我答错了"),
    "slip-deck": ("Yours: correct your notes", "是你记错了，请改正"),
    "split": (
        "What tells {} from {}? Pick one that is true, or type a yes/no question.",
        "怎么区分{}和{}？选一条属实的，或者输入一个是非题。",
    ),
    "split-hint": ("A question of your own", "输入你自己的问题"),
    "offer": ("{}  → {}: {}", "{}  → {}：{}"),
    "near-repeat": ("I already ask: {}", "已有相近的问题：{}"),
    "as-typed": ("A new question: {}", "新问题：{}"),
    "answer-for": ("{}\nThe answer for {}?", "{}\n对{}来说，答案是？"),
    "learned": (
        "Learned! From now on I'll ask:",
        "学会了！以后我会这样问：",
    ),
    # Pages
    "suspects": ("Suspects", "嫌疑人"),
    "bits-left": ("{:.1f} bits still to find", "还差 {:.1f} 比特"),
    "worth": ("This question: {:.2f} bits", "这一题值 {:.2f} 比特"),
    "bits": ("{:.2f} bits", "{:.2f} 比特"),
    "why": ("Why", "为什么"),
    "why-title": ("Why {}?", "为什么猜{}？"),
    "counted": ("The answers that counted most, in bits", "最关键的回答（比特）"),
    "slips": ("The answers I took for slips", "我当作口误的回答"),
    "none": ("None.", "没有。"),
    "falling": (
        "Uncertainty, from {:.1f} bits to {:.1f}",
        "不确定性：从 {:.1f} 比特降到 {:.1f} 比特",
    ),
    "tree": ("Tree", "决策树"),
    "tree-title": ("The tree   ● last game   ★ learned", "决策树   ● 上一局   ★ 学到的"),
    "learned-mark": ("learned", "学到的"),
    "guess-leaf": ("Guess {} ({:.0%})", "猜{}（{:.0%}）"),
    "characters": ("Characters", "角色"),
    "search": ("Search by name", "按名字搜索"),
    "beliefs": ("Share of players who would say yes", "会回答“是”的玩家比例"),
    "lessons": ("Lessons", "学习记录"),
    "lesson": ("{}  {}: {}; {}: {}", "{}  {}：{}；{}：{}"),
    "absent": ("  ({} is not in this deck)", "（{}不在这个牌组里）"),
    "no-lessons": (
        "No lessons yet. Beat me, and teach me.",
        "还没有学到什么。先赢我一局，再教我吧。",
    ),
    "forget": ("Forget", "忘掉"),
    "forget?": ("Forget lesson {}? Press f again.", "要忘掉第 {} 条吗？再按一次 f。"),
    "correct": ("Correct", "修改"),
    "swap": ("Swap answers", "对调答案"),
    "name-en": ("Name in English", "英文名字"),
    "name-zh": ("Name in Chinese", "中文名字"),
    "question-en": ("Question in English", "英文问题"),
    "question-zh": ("Question in Chinese", "中文问题"),
    "stats": ("Stats", "统计"),
    "games": ("Games", "局数"),
    "wins": ("Guessed", "猜中"),
    "first-wins": ("At the first guess", "一次猜中"),
    "per-game": ("Questions a game", "平均每局问题数"),
    "favourites": ("Favourites", "最常想到"),
    "recent": ("Recent games", "最近的对局"),
    "somebody": ("Somebody", "未知角色"),
    "save": ("Save", "保存"),
    "saved": ("Saved as {}", "已保存为 {}"),
    "saved-with": (
        "Saved as {}, with your earlier lessons and games in {}",
        "已保存为 {}，之前的学习记录和对局在 {} 里",
    ),
    "watch": ("Watch", "回放"),
    "next": ("Next", "下一步"),
    # Waiting
    "working": ("Thinking", "正在思考"),
    "reading": ("Reading", "正在读取"),
    "writing": ("Writing", "正在写入"),
    "indexing": ("Indexing", "正在整理"),
    "comparing": ("Comparing", "正在比较"),
    "playing": ("Playing", "正在对局"),
    "growing": ("Growing the tree", "正在生成决策树"),
    "classifying": ("Classifying", "正在分类"),
    # Keys
    "undo": ("Undo", "撤销"),
    "back": ("Back", "返回"),
    "choose": ("Choose", "选择"),
    "more": ("More", "翻页"),
    "open": ("Open", "展开"),
    "language": ("中文", "English"),
    "theme": ("Theme", "主题"),
    "help": ("Help", "帮助"),
    "quit": ("Quit", "退出"),
    "help-intro": (
        "Think of a character and answer as best you can. A slip or two won't stop me.",
        "想一个角色，凭印象回答就好。答错一两题也没关系。",
    ),
    "help-move": ("Choose a button", "选择按钮"),
    "help-game": ("In a game", "游戏中"),
    "help-language": ("Switch language", "切换语言"),
    "help-menu": ("Between games", "两局之间"),
    "leave": ("End the game", "结束本局"),
}

# What the mind reader says in each mood. Each language has remarks of its own.
REMARKS: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "blank": (
        ("It could be anyone. I like that.", "Let's start broad.", "Nothing but fog so far."),
        ("茫茫人海，从哪儿找起呢？", "先随便问问。", "眼前还是一片雾。"),
    ),
    "curious": (
        ("Hmm. Go on.", "The crowd is thinning.", "Interesting choice.", "I hear footsteps."),
        ("嗯……有点意思。", "范围小多了。", "你的眼神出卖了你。", "好像有点眉目了。"),
    ),
    "warm": (
        ("Getting warmer.", "Only a few left in the room.", "Keep that poker face."),
        ("越来越近了。", "就剩那么几位了。", "忍住，别笑。"),
    ),
    "sly": (
        ("Oh, I think I know.", "Just to be polite, one more.", "You can stop hiding it."),
        ("嘿嘿，我心里有数了。", "再确认一下下。", "别藏啦，我都看见了。"),
    ),
    "puzzled": (
        ("Oh? I didn't see that coming.", "Wait. Let me think again."),
        ("咦？这我可没料到。", "等等，让我重新想想。"),
    ),
    "trance": (("Hush…",), ("嘘……",)),
    "reveal": (("There you are.", "I see it now."), ("找到你了。", "答案就在眼前。")),
    "proud": (
        ("Your secret is safe with me.", "Try a harder one!"),
        ("放心，我会替你保密的。", "来个难一点的吧！"),
    ),
    "humble": (
        ("Well played. You had me fooled.", "A fine choice. I bow to you."),
        ("厉害厉害，把我难住了。", "甘拜下风。"),
    ),
    "grateful": (("Thank you. I won't forget.",), ("多谢指教，我记住了。",)),
}


def say(lang: str, phrase: str, *values: object, **named: object) -> str:
    return PHRASES[phrase][lang == "zh"].format(*values, **named)


def progress_line(lang: str, task: str, done: float | None) -> str:
    return say(lang, task) + ("" if done is None else f" {done:.0%}")


def remark(lang: str, mood: str, turn: int) -> str:
    remarks = REMARKS[mood][lang == "zh"]
    return remarks[turn % len(remarks)]
