"""The few words of prose and comments that fapply reads, with a row for each human language.

Evidence that needs no language comes first everywhere; these words only add to it. Text in backticks is code and is
never read as words. A row's patterns are compiled when a text in its script first needs them.
"""

from __future__ import annotations

import re
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from fapply.text.patterns import cues_of

Meaning = Literal[
    "unchanged",  # stays the same, as before, omitted
    "old",  # existing, other, the rest of
    "keep",
    "code",  # a noun for a part of a file: method, imports, logic
    "clause",  # if, when, because: the text explains something
    "add",
    "remove",
    "replace",
    "rename",
    "move",
    "changed",  # narration: new, updated, fixed
    "before",
    "after",
    "top",
    "bottom",
    "inside",
    "whole",  # the entire file
    "example",
    "negation",
    "alternative",  # this block is offered in place of an earlier one
    "option",  # the noun of a numbered choice
    "current",  # the code as it is now
    "output",
    "run",
    "create",
    "file",
    "new cell",  # of a notebook
    "likeness",  # like, as in, unlike: the thing named is only compared with
    "this",  # points at the block below
    "revised",  # a caption for the second of a before and after pair
    "filler",  # articles, "is", "here", polite endings: words that a marker may have and that say nothing
    "continuation",  # and, then: a sentence goes on
    "postposed",  # "old" as an adjective that follows its noun
]
Span = tuple[int, int]

#: The runs of letters, digits and underscores, in prose or in code.
words_of = re.compile(r"\w+").findall
#: The space after a `!` that ends a sentence. In "use vec! here", the `!` is part of a macro's name.
SPACE_AFTER_EXCLAMATION = r"\s(?![a-z(])"
_HAN = "\u3400-\u9fff"
_KANA = "\u3040-\u30ff"
_HANGUL = "\uac00-\ud7af"
_CYRILLIC = "\u0400-\u04ff"
_ASCII_LETTER = "0-9A-Za-z_"
_LETTER = f"{_ASCII_LETTER}\u00c0-\u024f{_CYRILLIC}"

#: Small words that tell English from the other languages in its script, whose patterns then need no compiling.
_ENGLISH = frozenset({"the", "this", "that", "and", "of", "to", "with", "existing", "unchanged", "add"})
_NOT_ENGLISH = frozenset({"el", "la", "de", "que", "para", "um", "uma", "der", "die", "das", "und", "le", "les", "du"})


class _Row(NamedTuple):
    script: Literal["han", "kana", "hangul", "cyrillic", "latin"]
    #: Patterns, in lower case. In Latin and Cyrillic they match whole words, and `~` stands for any ending.
    words: dict[Meaning, str]


LANGUAGES = {
    "Chinese": _Row(
        "han",
        {
            "unchanged": "不[变變]|(?:不用|不需要?|[无無]需)[改动動](?![\u4e00-\u9fff])"
            "|(?:未|[无無]|[没沒]有?|不)(?:需要?|用|必|[须須])?[做作]?(?:任何)?"
            "(?:修改|改[动動变變]|[变變][化更动動]|更改)"
            "|保持(?:原[样樣状狀]|不[动動]|一致|相同)|[维維]持原[样樣状狀]|原[样樣]保留|同(?:上|前|原[来來]?|之前)(?:一[样樣])?"
            "|照[旧舊]|(?<!可)(?<!可以)省略|略去|从略|此[处處]略"
            "|[与與和跟同](?:之前|以前|原[来來]|原先|原文件|原代[码碼]|上面|前面)的?(?:完全|保持)?(?:相同|一[样樣致])",
            "old": "[现現]有|原有|已有|既有|其[他它余餘]|剩[余餘下]|余下|原[来來本先]的?|原始|原(?=代[码碼]|[逻邏])"
            "|之前的|前面的|[后後]面的|[后後][续續]",
            "keep": "保留|保持|[维維]持|沿用",
            "code": "章[节節]|段落|步[骤驟]|条目|列表"
            "|代[码碼]|程式[码碼]?|[逻邏][辑輯]|方法|函[数數式]|[内內]容|部分|[实實][现現作]|[导導匯]入|引入"
            "|配置|[设設][置定]|字段|[栏欄]位|[属屬]性"
            "|[样樣]式|路由|[测測][试試]|[类類]|[组組元]件|[变變][量数數]|常量|定[义義]|[参參][数數]|依[赖賴]|[处處]理"
            "|模[板块塊]|接口|分支|成[员員]",
            "clause": "如果|若|[当當](?!前)|[时時](?![间間区區])|否[则則]|[则則]|因[为為]|所以|以便|以免|避免|除非"
            "|[确確]保|必[须須]|是否|(?<![\u4e00-\u9fff]{2})[检檢]查|但",
            "add": "添加|新增|增加|加入|加上|插入|追加|[补補][充上]|新建|加[一个個到在]",
            "remove": "[删刪][除掉去了]|移除|去[掉除]|拿掉",
            "replace": "替[换換代]|取代|[换換][成为為]|改[成为為]|改用|重[写寫]",
            "rename": "重新?命名|改名|更名|原名",
            "move": "移[动動到至入]|挪[到至]|搬到|提[前到]",
            "changed": "修改|更新|新增|新的|新加|改[动動]|[变變]更|更改|修[复復正]|[调調]整|已添加|改[成为為]",
            "before": "之[间間]|之前|以前|前面|前[边邊方]|上[方面](?![这這的])|之上|(?<![当當目提])前(?![端缀綴台])",
            "after": "之[后後]|以[后後]|[后後][面边邊方]|下[方面](?![这這的])|之下"
            "|(?<![然最随隨])[后後](?![端缀綴台续續])",
            "top": "[顶頂][部端]|[开開][头頭]|[头頭]部|最[前上][面方]?|[开開]始[处處]|起始[处處]",
            "bottom": "底[部端]|末[尾端]|[结結]尾|尾部|最[后後下][面方]?",
            "inside": "[内內]部|[里裡裏]面?|之?中(?![文间間])|[内內](?![容存])",
            "whole": "(?:完整|整[个個份]|全部)的?[^，。：\n]{0,24}?"
            "(?:文件|[档檔]案|代[码碼]|程式[码碼]?|[内內]容|版本)|完整版|全文",
            "example": "[调調]用方可以|可以[这這][样樣](?![写寫改加实實修])"
            "|演示|示例|例如|例子|[范範]例|[样樣]例|比如|[举舉]例|用法|使用方[法式]|[调調]用方[法式]"
            "|[这這][样樣](?:使用|[调調]用|用|[读讀]取)",
            "negation": "不要|不[需用必能应應会會]|[无無][需须須]|[请請]?勿|[没沒]有|[别別](?=[删刪改动動加])"
            "|不(?=[删刪改移添替])",
            "alternative": "或者|也可以(?:[这這][样樣])?[写寫改]|另一[种種]|[备備][选選]",
            "option": "方案|方法|[选選][项項]",
            "current": "原(?:[来來先本始]|代[码碼])|[当當]前|目前|(?:修改|改[动動]|更改)前|[旧舊]"
            "|[错錯][误誤]的?[写寫]法",
            "output": "[输輸]出|[运運執执]行[结結]果|[报報][错錯]",
            "run": "[运運执執]行|安[装裝]|重[启啟]",
            "create": "[创創]建|建立|新建|新文件|新[档檔]案",
            "file": "文件名?|[档檔]案|路[径徑]",
            "this": "[这這][一几两]?[行段个個些]|以下|下面的?",
            "revised": "(?:修改|改[动動]|更改|更新|[优優]化|修[复復])[后後]|新代[码碼]|改[成为為]|正[确確]的?[写寫]法",
            "likeness": "[类類]似|[参參][考照]|仿照|一[样樣]|不同[于於]|像",
            "new cell": "(?:新[的建增]?|添加)(?:一[个個])?(?:代[码碼])? ?(?:[单單]元格|[储儲]存格|cell)",
            "filler": "[的均都也等了已与與和及]|[这這][里裡]是?|此[处處]|以[下上]|[下上]面|中[间間]|所有|全部|完全"
            "|即可|你|您",
            "continuation": "然[后後]|[并並]且?|或者|接[着著]|再|但|否[则則]",
        },
    ),
    "English": _Row(
        "latin",
        {
            "unchanged": "unchanged|untouched|unmodified|as[ -]is|intact|(?:omitted|elided)(?: for [a-z]+)?"
            r"|(?:the )?same(?: \w+)? as (?:before|above|original)|as before|as (?:they (?:were|are)|it (?:was|is))"
            r"|(?:the )?same(?=\W{0,9}$|[.,;:]| here| below| above| from here| code| logic| implementation| arg| param)"
            "|not (?:changed|modified)|(?:do|does|did)(?: not|n['’]t) (?:change|need (?:any changes|to change))"
            "|(?:needs? )?no (?:other |further )?changes?|nothing (?:to change|changes)|(?:[a-z]+ )?for brevity"
            "|^(?:snip|as above|abbreviated)$",
            "old": "existing|other|remaining|previous|original|rest of|(?:old|current)(?= code| implementation| logic)",
            "keep": "keep(?:s|ing)?|kept|leave|left|preserve[ds]?|retain~|stays?|remains?",
            "code": "code|file|module|class(?:es)?|functions?|methods?|imports?|includes?|constants?|bod(?:y|ies)|logic"
            "|content|implementations?|definitions?|declarations?|fields?|propert(?:y|ies)|props|members?|attributes?"
            "|routes?|tests?|cases?|handlers?|helpers?|styles?|rules?|config(?:uration)?|settings?|options?|sections?"
            "|lines?|components?|variables?|exports?|types?|structs?|interfaces?|constructors?|getters?|setters?"
            "|docstrings?|comments?|docs?|headers?|setup|markup|template|script|arg(?:ument)?s|param(?:eter)?s|hooks?"
            "|jsx|html|css|loop|block|stuff|dependencies|endpoints?|entries|steps|jobs|tasks|rest|everything|signature",
            "clause": "unless|if|when|whenever|so|because|until|while|must|should|whether|ensures?|check(?!-)|verify"
            "|assert"
            "|since|will|returns?|that|but",
            "add": "add(?:s|ed|ing)?|insert(?:s|ed|ing)?|(?:ap|pre)pend(?:s|ed|ing)?"
            "|(?:introduc|declar|expos)(?:e[sd]?|ing)|creat(?:e|ing)(?= (?:a second|another|a new))"
            "|register(?:s|ed|ing)?|(?<=also )[a-z]+(?= (?:[a-z]+ )?a second)|as well(?=:$)",
            "remove": "(?<! a )(?:remov|delet|eliminat)(?:e[sd]?|ing)|removal|drop(?:s|ped|ping)?(?! below)"
            "|go(?:es)? away|can go(?=[.,;:]|$)"
            "|g[eo]t(?:ting)? rid of|t(?:ake|ook) out|t(?:ake|ook)(?= (?:the )?`+ (?:[a-z]+ )?(?:off|out))"
            "|no longer [a-z]+ed",
            "replace": "replac(?:e[sd]?|ing|ement)|instead of|in place of|swap(?:s|ped|ping)?|rewr(?:ites?|ote|itten)"
            "|(?:merg|combin|consolidat)(?:e[sd]?|ing)(?= [^.]{1,80} into (?:one|a single))|substitut(?:e[sd]?|ing)"
            "|(?:switch(?:e[sd]|ing)?|migrat(?:e[sd]?|ing)) from",
            "rename": "renam(?:e[sd]?|ing)|becomes?|(?:is|are) now called",
            "move": "(?:mov|relocat)(?:e[sd]?|ing)|(?:reorder|hoist)(?:s|ed|ing)?",
            "changed": "new|added|updated?|changed?|modif(?:y|ied)|fix(?:ed)?|edited|adjusted|revised",
            "before": "before|above|ahead of|in front of|preceding",
            "after": "after|(?:next to|between)(?= `)|between(?= \\w+ and )|below|beneath|underneath|following(?= `)",
            "top": "(?:the|at|on) (?:very )?(?:top(?![ -]level)|start|beginning)|top of",
            "bottom": "(?:the|at) (?:very )?(?:bottom|end)|(?:bottom|end) of|as the last"
            "|append(?= (?:this|these|the following|to your))",
            "inside": "inside|within|into|in",
            "whole": r"(?:whole|entire|full|complete)(?:,? [^\s,]{1,40}){0,3}? (?:file|module|script|source|contents?)"
            "|in (?:full|its entirety)",
            "example": r"examples?|e\.g\.|for instance|usage|sample"
            r"|(?:use|call|run|invoke) (?:it|them|this) (?:like|as)",
            "negation": "not|never|no need|without|cannot|(?:do|does|did|should|must|wo|ca|is|are)n['’]t",
            "alternative": "alternative(?:ly)?|if you(?:['’]d| would)? (?:prefer|rather)"
            "|another (?:option|way|approach)",
            "option": "option|approach|alternative|solution|variant",
            "current": "current(?:ly)?|original(?:ly)?|old|previously|right now|at the moment|used to|buggy",
            "output": "outputs?|prints?|printed|produces?|yields?|traceback"
            "|you(?:['’]ll| will| should) (?:now )?(?:see|get)",
            "run": "(?:re)?run|execute|install|rebuild|restart",
            "create": "create[ds]?|new file|save",
            "file": "file ?name|file|path",
            "this": "this|these|the following",
            "revised": "becomes",
            "likeness": "(?:un)?like|as in|as with|same as|similar(?:ly)? to|mirror~|whereas",
            "new cell": "(?:new|another|add a|add this)(?: code)? cell",
            "filler": "the|your|all|is|are|exactly|go(?:es)?|here|below|above|follows?|continues?|from here(?: on)?"
            "|needed|required",
            "continuation": "and|or|but|then|so|which|unless|except|otherwise|because|if",
        },
    ),
    "Japanese": _Row(
        "kana",
        {
            "unchanged": "(?:変更|修正|変化)[はも]?"
            "(?:な[しい]|無し|ありません|不要|しない|しません|せず|されていません)|変わ(?:らない|りません|らず)"
            "|そのまま|(?:元|既存|以前|現状)のまま|のまま$|(?:以前|前|元|既存|上記?|先ほど)と同[じ様]|(?:以下|は)同[じ様]|同上"
            "|省略|[中前後]略|以下略"
            "|(?:従来|これまで|今まで|元)(?:通り|どおり)",
            "old": "既存|その他|他の|ほかの|残り|元の|以前の|以降|従来",
            "keep": "維持|保持|残[すし]",
            "code": "セクション|段落|手順"
            "|コード|処理|メソッド|関数|実装|ロジック|部分|内容|インポート|設定|フィールド|プロパティ|スタイル"
            "|ルート|テスト|クラス|定義|変数|定数"
            "|コンポーネント|引数|項目",
            "clause": "場合|なら|れば|たら|とき|時[はに]|ため|ので|かどうか|確認|必ず",
            "add": "追加|追記|挿入|加え|足[しす]",
            "remove": "削除|除去|取り除|消[しす去]",
            "replace": "置き?換|差し替|書き換|入れ替|代わりに",
            "rename": "リネーム|改名|名[前称]?を[^。\n]{0,40}?変[更え]|名[前称]変更",
            "move": "移動|移[しす]",
            "changed": "変更|修正|更新|追加|新規|新し[いく]",
            "before": "[の直手]前|の間に|の上(?!部)",
            "after": "[の直]後ろ?|のあと|の下(?!部)|の次",
            "top": "先頭|冒頭|最初|一番上|最?上部",
            "bottom": "末尾|最後|一番下|最?下部",
            "inside": "の中|内部?(?!容)",
            "whole": "(?:ファイル|コード)の?全[体文]|全文|完全な[^。\n]{0,24}?(?:ファイル|コード)|全体のコード"
            "|全コード|完全版",
            "example": "例えば|たとえば|例(?!外)|使い方|使用方法|サンプル",
            "negation": "ない|ません|不要|せず",
            "alternative": "あるいは|もしくは|別の方法",
            "option": "案|方法",
            "current": "現在|元の|(?:変更|修正)前",
            "output": "出力|実行結果",
            "run": "実行|インストール",
            "create": "作成|新規",
            "file": "ファイル名?",
            "this": "この|次の|以下の",
            "revised": "(?:変更|修正)後",
            "likeness": "と同[じ様]|のように|と違",
            "new cell": "新(?:しい|規)セル|セルを追加",
            "filler": "以[下上]|ここ[はに]|です|します|する|続[くき]|同様|すべて|全て|など|[のはもと]",
            "continuation": "そして|それから|または|しかし",
        },
    ),
    "Korean": _Row(
        "hangul",
        {
            "unchanged": "(?:변경|수정|변화|변동) ?(?:사항|내용)?[은이]? ?"
            "(?:없[음이다습]|안 ?[함됨]|[하되]지 않|불필요)|그대로|동일(?![한성])|생략|중략"
            "|(?:이전|기존|위)[과와] 같",
            "old": "기존|나머지|다른|기타|이전|원래|이하",
            "keep": "유지|보존",
            "code": "섹션|단락"
            "|코드|로직|메[서소]드|함수|구현|부분|내용|임포트|설정|필드|속성|스타일|라우트|테스트|클래스|정의"
            "|변수|상수|컴포넌트|처리|항목",
            "clause": "경우|[으하이되다]면|때|위해|므로|인지|확인|반드시",
            "add": "추가|삽입|넣[어으습]",
            "remove": "삭제|제거|지[우워웁]|없[애앱]",
            "replace": "교체|대체|바[꾸꿔꿉꿨]|대신",
            "rename": "이름[을은]?[^.\n]{0,40}?(?:변경|바[꾸꿔꿉꿨])|리네임",
            "move": "이동|옮[기겨깁겼]",
            "changed": "수정|변경|추가|업데이트|새로운?|신규",
            "before": "앞|(?<![가-힣])(?:위(?=[에로쪽])|이?전에)|직전",
            "after": "뒤|다음에|아래|밑에|(?<![가-힣])이?후에|직후",
            "top": "맨 ?[위앞]|최?상단|처음|시작 부분",
            "bottom": "맨 ?(?:아래|뒤|밑)|최?하단|끝|마지막",
            "inside": "안에|안의|내부|(?<![가-힣])내[에의]|에서",
            "whole": "전체 ?(?:파일|코드|소스|내용)|(?:파일|코드) ?전체|완전한 ?(?:파일|코드)",
            "example": "예시|예제|예를 들|사용 ?(?:법|방법|예)|처럼 (?:사용|호출)",
            "negation": "않|지 ?마|말고|필요 ?없",
            "alternative": "또는|대안|다른 방법",
            "option": "방법|옵션",
            "current": "현재|기존|(?:변경|수정) ?전",
            "output": "출력|실행 결과",
            "run": "실행|설치",
            "create": "생성|새 파일|만[드들]",
            "file": "파일",
            "this": "다음|아래|이 (?:줄|코드|부분)",
            "revised": "(?:변경|수정) ?후",
            "likeness": "처럼|마찬가지|달리",
            "new cell": "새(?:로운)? 셀|셀을 추가",
            "filler": "[합입됩]?니다|하게|여기에?|모두|아래|계속|[은는의도들함됨와과]",
            "continuation": "그리고|그런 다음|또는|하지만",
        },
    ),
    "Russian": _Row(
        "cyrillic",
        {
            "unchanged": "без изменени~|не (?:из)?меня~|не измен~|не трога~|неизмен~"
            "|как (?:есть|был~|раньше|прежде|и раньше)"
            "|оста~ (?:прежн~|(?:так|те)~ же)|то же самое|тот же|опущен~|пропущен~",
            "old": "существующ~|остальн~|оставш~|други[ех]|другой|проч(?:ие|ее|ий)|прежн~|предыдущ~|исходн~"
            "|стар(?:ый|ая|ые)",
            "keep": "остав(?:ь~|ить|ля~)|оста[её]тся|остаются|сохран~",
            "code": "код[аеу]?|логик~|метод~|функци~|реализаци~|част[ьи]|содержим~|импорт~|настройк~|пол[яе]|свойств~"
            "|стил~"
            "|маршрут~|тест~|класс~|файл~|обработ(?:к|чик)~|переменн~|компонент~|тело|вс[её]",
            "clause": "если|когда|чтобы|потому|так как|пока|иначе|долж~|ли|но|провер(?:я~|ить|ь~)",
            "add": "добав~|встав~|допиш~",
            "remove": "удал~|убер~|убра~|убира~",
            "replace": "замен~|вместо|перепи[сш]~",
            "rename": "переимен~",
            "move": "перен[ео]с~|перен[её]с|переме[сщ]~",
            "changed": "измен[её]н~|измени~|обновл~|обнови~|исправ~|нов(?:ый|ая|ое|ые)|добавлен~",
            "before": "перед|до|выше|над",
            "after": "после|между(?= `)|ниже|под|вслед за",
            "top": "в (?:само[ем] )?начал[ое]|[вс]верху|наверху?",
            "bottom": "в (?:сам~ )?кон(?:ец|це)|внизу?",
            "inside": "внутр[иь]|во?",
            "whole": "(?:весь|полн~)(?: [^ ]{1,40}){0,2}? (?:файл~|код|верси~|содержим~)"
            "|(?:файл|код) (?:целиком|полностью)",
            "example": "пример~|например|использовани[ея]|(?:проверить|вызвать|использовать) можно",
            "negation": "не|нельзя|без",
            "alternative": "альтернатив~|либо|другой (?:вариант|способ)",
            "option": "вариант|способ",
            "current": "сейчас|было|текущ~|исходн~|стар(?:ый|ая|ое|ые)",
            "output": "вывод~|выведет",
            "run": "запуст~|выполни~|установ~",
            "create": "созда~|новый файл",
            "file": "файл~",
            "this": "эт(?:у|о|и|от)|следующ~",
            "revised": "стало|на это[тй]?",
            "likeness": "как (?:и )?в|аналогичн~|в отличие",
            "new cell": "нов~ ячейк~",
            "filler": "ваш~|весь|здесь|тут|далее|ниже|выше",
            "continuation": "и|или|но|затем|потом|иначе",
        },
    ),
    "Spanish": _Row(
        "latin",
        {
            "unchanged": "sin (?:cambios?|cambiar|modifica~|tocar)|no (?:cambian?|se modifican?|hay cambios)"
            "|omitid[oa]s?"
            "|(?:permanecen?|siguen?|quedan?|mantienen?) igual~|igual(?:es)?$|igual(?:es)? que antes"
            "|como (?:antes|estaban?|están?)"
            "|tal cual|intact[oa]s?",
            "old": "existentes?|resto|restantes?|otr[oa]s|demás|anterior(?:es)?|originales",
            "keep": "mant[eé]n(?:er|ga)?|mantienen?|conservar?|permanecen?|dejar?",
            "code": "c[oó]digo|l[oó]gica|m[eé]todos?|funci[oó]n(?:es)?|implementaci[oó]n|contenido|importaciones"
            "|campos?"
            "|configuraci[oó]n|propiedades|estilos|rutas|pruebas|clases?|archivo|componentes?|cuerpo",
            "clause": "si|cuando|porque|para que|mientras|deben?|pero|hasta que",
            "add": "añ[aá]d~|agr[eé]g~|insert(?:a|ar|e|é)",
            "remove": "elim[ií]n(?:[aeoéó]|ar|aron|amos|ad[oa]s?|a[rn]?l[oa]s?)|borr(?:[aeoéó]|ar|ad[oa])|desaparec~"
            "|quit(?:[aoéó]|ar|amos|ad[oa])",
            "replace": "reempl[aá][zc]~|sustit~|en (?:lugar|vez) de",
            "rename": "renombr~|cambi~ el nombre",
            "move": "mu[eé]v[eo]~|mov(?:er|í|emos|id[oa]s?)|traslad~",
            "changed": "nuev[oa]s?|actualizad[oa]s?|modificad[oa]s?|cambiad[oa]s?|cambio|corregid[oa]s?|añadid[oa]s?",
            "before": "antes|encima|delante",
            "after": "despu[eé]s|entre(?= `)|debajo|tras|a continuación de",
            "top": "al (?:principio|inicio|comienzo)|parte superior|arriba del todo",
            "bottom": "al final|parte inferior",
            "inside": "dentro|en",
            "whole": "(?:archivo|fichero|c[oó]digo)(?: [^ ]{1,40})? (?:completo|entero)|todo el (?:archivo|fichero)",
            "example": "ejemplos?|modo de uso|podrás|(?:puedes|para) (?:probar|usar|llamar|consultar|comprobar)l[ao]s?",
            "negation": "nunca|no (?:hace falta|es necesario|elimines|borres|quites|cambies|se)",
            "alternative": "alternativa~",
            "option": "opci[oó]n",
            "current": "actual(?:mente)?",
            "output": "salida",
            "run": "ejecut~|instal(?:a|ar|e)",
            "create": "crea|crear|creé|nuevo archivo",
            "file": "archivo|fichero",
            "this": "est[aeo]s?|siguientes?",
            "revised": "por est[eoa]",
            "likeness": "como en|igual que|a diferencia",
            "new cell": "nueva celda",
            "filler": "el|l[ao]s?|del?|[ts]us?|se|todo|aqu[ií]|va",
            "continuation": "y|pero|luego|entonces",
            "postposed": "existentes?|restantes?|anterior(?:es)?",
        },
    ),
    "Portuguese": _Row(
        "latin",
        {
            "unchanged": "sem (?:altera~|mudan~|modifica~)|inalterad[oa]s?|não mudam?|não (?:foi |foram )?alterad[oa]s?"
            "|(?:permanece|continua|fica)m? (?:igua[li]s?|[oa]s? mesm[oa]s?)|como (?:antes|estava|está)|omitid[oa]s?",
            "old": "existentes?|resto|restantes?|outr[oa]s|demais|anterior(?:es)?|originais",
            "keep": "mant(?:er|enha|ém|id[oa]s?)|permanecem?|deixe",
            "code": "c[oó]digo|l[oó]gica|m[eé]todos?|funç(?:ão|ões)|implementação|conteúdo|importações|campos?|estilos"
            "|configuraç(?:ão|ões)|propriedades|rotas|testes|arquivo|componentes?|corpo",
            "clause": "quando|porque|para que|enquanto|devem?|mas|caso",
            "add": "adicion~|acrescent~|ins(?:ira|erir|eri)",
            "remove": "remov(?:a|er|i|emos|id[oa]s?)|exclu(?:a|ir|í|íd[oa])|apag(?:ue|ar|uei)|retir(?:ar|ei)",
            "replace": "substitu(?:a|ir|í|i|íd[oa])|tro(?:que|car|quei)|em vez de|no lugar de",
            "rename": "renome~",
            "move": "mov(?:a|er|i|id[oa]s?)",
            "changed": "nov[oa]s?|atualizad[oa]s?|alterad[oa]s?|modificad[oa]s?|corrigid[oa]s?|adicionad[oa]s?",
            "before": "antes|acima",
            "after": "depois|após|abaixo",
            "top": "[na]o (?:topo|in[ií]cio|começo)",
            "bottom": "[na]o (?:final|fim)",
            "inside": "dentro|em|na|no(?= método)",
            "whole": "(?:arquivo|ficheiro|c[oó]digo)(?: [^ ]{1,40})? (?:completo|inteiro)|todo o (?:arquivo|ficheiro)",
            "example": "exemplos?|como usar|para testar|pode (?:testar|usar|chamar) assim",
            "negation": "não|nunca",
            "alternative": "alternativa~",
            "option": "opção",
            "current": "atual(?:mente)?",
            "output": "saída",
            "run": "execut(?:ar|ando)|rode",
            "create": "cri[ea]r?|novo arquivo",
            "file": "arquivo|ficheiro",
            "this": "est[ae]s?|seguintes?",
            "revised": "por (?:est[ea]|isto)",
            "likeness": "como (?:em|n[ao])|ao contrário",
            "new cell": "nova célula",
            "filler": "os?|d[oa]s?|seu|sua|aqui",
            "continuation": "mas|então|depois",
            "postposed": "existentes?|restantes?|anterior(?:es)?",
        },
    ),
    "German": _Row(
        "latin",
        {
            "unchanged": "unver(?:ä|ae)ndert~|(?:keine|ohne) (?:ä|ae)nderung~"
            "|bleib(?:t|en) (?:gleich|so|bestehen|erhalten)"
            "|wie (?:bisher|zuvor|vorher|gehabt|oben)|nicht (?:ge|ver)ändert|ausgelassen|weggelassen|gekürzt",
            "old": "bestehende~|vorhandene~|existierende~|restliche~|übrige~|andere[nrs]?|weitere[rs]?|bisherige~"
            "|ursprüngliche~|vorherige~|rest de[rs]|der rest",
            "keep": "(?:bei)?behalte~|bleib(?:t|en)|belasse~",
            "code": "code|codes|logik|methoden?|funktion(?:en)?|implementierung|inhalte?|importe|felder|konfiguration"
            "|eigenschaften|routen|klassen?|datei|teile?|komponenten?|einträge|zeilen",
            "clause": "wenn|falls(?= [^b])|weil|damit|solange|muss|müssen|ob|aber|dass",
            "add": "hinzu~|füge~|ein(?:ge|zu)?füg~|ergänz~",
            "remove": "entfern(?:en?|s?t~)?|lösch(?:en?|s?t|ung)?|gelöscht|streiche~|entf[aä]ll(?:t|en)",
            "replace": "ersetz~|(?:aus)?tausch~|(?:an)?statt|anstelle",
            "rename": "umbenenn~|umbenannt|benenne~",
            "move": "verschieb~|verschoben",
            "changed": "neu(?:e[nrs]?)?|ge(?:ä|ae)ndert~|aktualisiert~|angepasst~|korrigiert~|hinzugefügt|änderung",
            "before": "vor|oberhalb|über",
            "after": "nach|zwischen(?= `)|hinter|unterhalb|unter",
            "top": "(?:am|an den|zu) (?:datei)?(?:anfang|beginn)|(?:ganz )?oben",
            "bottom": "(?:am|ans|an das) (?:datei)?ende|(?:ganz )?unten",
            "inside": "innerhalb|im",
            "whole": "(?:ganze|gesamte|vollständige|komplette)~(?:,? [^ ]{1,40}){0,2}? (?:datei|code|inhalt)",
            "example": r"beispiel~|\w{1,20}beispiel|z\. ?b\.|verwendung|so (?:verwende|nutz|benutz)~"
            "|so lässt sich|andere~ datei|zum testen|so (?:testest|rufst)",
            "negation": "nicht|nie|kein~",
            "alternative": "alternativ",
            "option": "variante|möglichkeit|lösung",
            "current": "aktuell~|bisher~|vorher",
            "output": "ausgabe",
            "run": "ausführ~|führe~|installier~",
            "create": "erstell~|neue datei",
            "file": "datei",
            "this": "diese~|folgende~",
            "revised": "nachher|durch",
            "likeness": "wie (?:in|bei)|analog|anders als",
            "new cell": "neue~ zelle",
            "filler": "de[rs]|die|das|dein~|ihr~|alle~|hier|ist|sind",
            "continuation": "und|oder|aber|dann|sonst",
        },
    ),
    "French": _Row(
        "latin",
        {
            "unchanged": "inchang[ée]~|sans (?:changement|modification)s?"
            "|(?:pas de|aucune?) (?:changement|modification)s?"
            "|ne changen?t? pas|reste(?:nt)? (?:identiques?|l[ea]s? mêmes?|pareil~)|comme (?:avant|précédemment)"
            "|tel(?:le)?s? quel(?:le)?s?|non modifié~|omise?s?|identiques?",
            "old": "existante?s?|reste d[ue]s?|le reste|restante?s?|autres|précédente?s?|d['’]origine",
            "keep": "gard(?:er|ez|e)|conserv(?:er|ez|é~)|laiss(?:er|ez)|restent",
            "code": "code|logique|méthodes?|fonctions?|implémentation|contenu|importations|champs|propriétés|fichier"
            "|composants?|corps|traitement",
            "clause": "si|quand|lorsque|parce|pour que|tant que|doi(?:t|vent)|mais|sinon",
            "add": "r?ajout~|ins[éè]r(?:e|er|ez|é~)",
            "remove": "supprim~|retir(?:er|ez|é~)|enl[eè]v~",
            "replace": "rempla[cç]~|au lieu d[eu]|à la place d[eu]",
            "rename": "renomm~",
            "move": "d[ée]pla[cç]~",
            "changed": "nouveaux?|nouvel(?:les?)?|modifié~|mise? à jour|corrigé~|ajouté~",
            "before": "avant|au-dessus",
            "after": "après|(?:en |au-)dessous|sous|à la suite",
            "top": "en haut|au début|en tête",
            "bottom": "en bas|à la fin",
            "inside": "dans|à l['’]intérieur",
            "whole": "(?:fichier|code)(?: [^ ]{1,40})? (?:complet|entier|en entier)|tout le fichier|intégralité",
            "example": "exemples?|utilisation|(?:pour|pouvez) (?:le |la |l['’])?(?:tester|essayer)",
            "negation": "pas|jamais",
            "alternative": "alternativement|autre (?:option|solution)",
            "option": "option|solution",
            "current": "actuel~",
            "output": "sortie|affiche",
            "run": "lance~|exécut~",
            "create": "cré(?:e|é)~|nouveau fichier",
            "file": "fichier",
            "this": "ce(?:tte|s)?|suivant~",
            "revised": "par ce(?:ci|lui-ci)",
            "likeness": "comme dans|contrairement",
            "new cell": "nouvelle cellule",
            "filler": "les?|la|d[eu]s?|votre|vos|ton|ici|est|sont|reste",
            "continuation": "et|ou|mais|puis|sinon",
            "postposed": "existante?s?|restante?s?|précédente?s?",
        },
    ),
}

#: Of these languages, only the words of markers and examples are known. Missed, those would be written into the file.
_MARKERS_ONLY = {
    "Czech": _Row(
        "latin",
        {
            "unchanged": "beze? změny?|nezměněn~|zůstáv~ stejn~",
            "old": "stávající~|zbytek|zbývající~|ostatní~",
            "code": "kódu?|metod[ay]|funkce|souboru",
            "clause": "pokud|když|protože|jestli",
            "example": "příklad~|použití",
            "filler": "zůstáv~",
        },
    ),
    "Dutch": _Row(
        "latin",
        {
            "unchanged": "ongewijzigde?|onveranderde?|blij(?:ft|ven) (?:hetzelfde|gelijk)",
            "old": "bestaande|overige|rest van",
            "code": "methodes|functies?|bestand|logica",
            "clause": "wanneer|omdat|tenzij|zodat",
            "example": "voorbeeld~",
            "filler": "het|blijft|blijven",
        },
    ),
    "Indonesian": _Row(
        "latin",
        {
            "unchanged": "tidak (?:berubah|diubah)|tetap sama|tanpa perubahan|seperti sebelumnya",
            "old": "yang (?:sudah )?ada|lainnya|sisa",
            "code": "kode|fungsi|metode",
            "clause": "jika|kalau|karena|agar",
            "example": "contoh~",
            "postposed": "yang (?:sudah )?ada|lainnya",
        },
    ),
    "Italian": _Row(
        "latin",
        {
            "unchanged": "invariat[aeio]|senza modifiche|nessuna modifica|come prima|(?:riman|rest)~ ugual[ei]",
            "old": "esistent[ei]|resto de(?:l|lla)|altr[ei]",
            "code": "codice|metod[io]|funzion[ei]|logica",
            "clause": "perché|altrimenti",
            "example": "esempio?",
            "filler": "il|gli|riman~",
            "postposed": "esistent[ei]",
        },
    ),
    "Polish": _Row(
        "latin",
        {
            "unchanged": "bez zmian|niezmienion~|jak (?:wcześniej|poprzednio)",
            "old": "istniejąc~|reszta|pozostał~",
            "code": "kodu?|metod[ay]|funkcj[aei]|pliku|klasy|logika",
            "clause": "jeśli|jeżeli|gdy|ponieważ|czy",
            "example": "przykład~|użycie",
            "filler": "pozostaj~",
        },
    ),
    "Turkish": _Row(
        "latin",
        {
            "unchanged": "değişmedi|değişiklik yok|aynı kal~|aynen",
            "old": "mevcut|diğer|geri kalan~",
            "code": "kod(?:lar|un)?|metotlar|fonksiyon~",
            "clause": "eğer|çünkü|ise",
            "example": "örnek~|kullanımı?",
        },
    ),
    "Ukrainian": _Row(
        "cyrillic",
        {
            "unchanged": "без змін|не зміню~|як раніше",
            "old": "існуюч~|наявн~|решта|інш[іи]й?",
            "code": "коду?|метод[иу]|функці[їя]",
            "clause": "якщо|коли|щоб",
            "example": "приклад~|наприклад",
            "filler": "залиша~",
        },
    ),
    "Vietnamese": _Row(
        "latin",
        {
            "unchanged": "giữ nguyên|không (?:thay )?đổi|như cũ",
            "old": "hiện có|còn lại",
            "code": "mã|phần|hàm|phương thức",
            "clause": "nếu|khi|vì",
            "example": "ví dụ",
            "filler": "các",
            "postposed": "hiện có|còn lại",
        },
    ),
}
_ROWS = LANGUAGES | _MARKERS_ONLY

#: Where two meanings claim the same words, these win: "not changed" says no change, and "最后" is no "后".
_OVERRULED_BY: dict[Meaning, tuple[Meaning, ...]] = {
    "changed": ("unchanged",),
    "negation": ("unchanged",),
    "before": ("unchanged", "top"),
    "after": ("unchanged", "bottom"),
    "top": ("unchanged",),
    "replace": ("rename",),
}


def says(text: str, meaning: Meaning) -> bool:
    """Whether the text has a word of this meaning, in any language."""
    return bool(spans(text, meaning))


def says_any(text: str, *meanings: Meaning) -> bool:
    return any(says(text, meaning) for meaning in meanings)


def spans(text: str, meaning: Meaning) -> list[Span]:
    """Where the text has words of this meaning, in order and not overlapping."""
    prose, languages = _read(text)
    has = prose.__contains__
    languages = tuple(name for name in languages if any(map(has, cues_of(_ROWS[name].words.get(meaning, "")))))
    patterns = _patterns(languages, meaning, prose.isascii())
    found = sorted(word.span() for pattern in patterns for word in pattern.finditer(prose))
    if not found:
        return []
    stronger = (span for other in _OVERRULED_BY.get(meaning, ()) for span in spans(text, other))
    taken = {column for span in stronger for column in range(*span)}
    joined: list[Span] = []
    for start, end in found:
        if joined and start < joined[-1][1]:
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        elif taken.isdisjoint(range(start, end)):
            joined.append((start, end))
    return joined


def object_comes_first(text: str, span: Span) -> bool:
    """Whether the position word at `span` follows the thing it speaks of, as in `在 foo 之后`, unlike `after foo`."""
    return text[span[0]] >= _KANA[0]


def object_of(text: str, span: Span) -> str:
    """The part of its clause, on the side where the position word at `span` has the thing it speaks of."""
    reach = 120
    clause_end = r"[，。；：、！？\n]|[,.;:!?](?=\s|$)"
    prose = _read(text)[0]
    if object_comes_first(text, span):
        start = max(0, span[0] - reach)
        stops = re.finditer(f"{clause_end}|[在于於把将將到至を]|[을를](?= )", prose[start : span[0]])
        return text[start + max((stop.end() for stop in stops), default=0) : span[0]].strip()
    stop = re.search(clause_end, prose[span[1] : span[1] + reach])
    return text[span[1] : span[1] + (stop.start() if stop else reach)].strip()


@lru_cache(maxsize=32)
def _read(text: str) -> tuple[str, tuple[str, ...]]:
    """The text in lower case with its code blanked out, column for column, and the languages that it may be in."""
    prose = re.sub(r"`[^`\n]+`", lambda code: "`" * len(code[0]), text) if "`" in text else text
    prose = prose.replace("İ", "I").lower()  # The one letter whose lower case is longer.
    if not any(map(str.isalpha, prose)):
        return prose, ()
    scripts = {"latin"}
    if not prose.isascii():
        ranges = {"han": _HAN, "kana": _KANA, "hangul": _HANGUL, "cyrillic": _CYRILLIC}
        letters = set(prose)
        scripts |= {name for name, ends in ranges.items() if any(ends[0] <= char <= ends[-1] for char in letters)}
        if "kana" in scripts:
            scripts.discard("han")
        elif "han" in scripts and len(prose) < 16:  # A short Japanese phrase may have no kana.
            scripts.add("kana")
    words = set(prose.split())
    is_english = len(scripts) > 1 or (not _ENGLISH.isdisjoint(words) and _NOT_ENGLISH.isdisjoint(words))
    rows = (name for name, row in _ROWS.items() if row.script in scripts)
    return prose, tuple(name for name in rows if not is_english or name == "English" or _ROWS[name][0] != "latin")


@cache
def _patterns(languages: tuple[str, ...], meaning: Meaning, is_ascii: bool) -> list[re.Pattern[str]]:
    """Those for ASCII text leave out the other letters, whose class takes as long to compile as the words."""
    letter = _ASCII_LETTER if is_ascii else _LETTER
    rows = [row for row in map(_ROWS.__getitem__, languages) if meaning in row.words]
    spaced = [row.words[meaning] for row in rows if row.script in ("latin", "cyrillic")]
    patterns = [row.words[meaning] for row in rows if row.script not in ("latin", "cyrillic")]
    if spaced:
        # Not `\b`, so that a word may touch CJK text. `items.remove` and `remove(x)` are code.
        stems = "|".join(spaced).replace("~", r"\w{0,12}")
        patterns.append(rf"(?<![{letter}])(?<!\w\.)(?:{stems})(?![{letter}(])")
    return [re.compile(pattern) for pattern in patterns]
