"""What a member is in each language, and what names it. The rows of `languages` refer to these tables."""

from __future__ import annotations

from typing import NamedTuple


class Rule(NamedTuple):
    """Nodes of these types are members of this kind. The first rule whose paths all lead to a node applies.

    A path has steps, as in `receiver/*/type`. A step is a field or a child's type, and `a|b` is either. `*` is the
    first child, `.` is the node itself, and `=a|b` requires one of these types. `a+` repeats a step while it can, and
    `a+b` until it meets the type `b`. Among the node types, `a>b` is a `b` directly inside an `a`.
    """

    kind: str
    nodes: str
    #: Text in which `{path}` is that node's text, and `{<path}` is the member's text before that node.
    name: str = "{name}"
    #: A further path that must lead somewhere.
    when: str = ""


class Wrapper(NamedTuple):
    """A parent in which lines that cannot stand alone will parse, as a class is for a method."""

    before: str = ""
    after: str = ""
    #: A pattern for how the lines must start.
    cue: str = ""


#: Each is a kind, a pattern, and a template for the name. With no template, the name is the group `name`.
Patterns = tuple[tuple[str, str] | tuple[str, str, str], ...]

#: How statements start that look like headers.
CONTROL = r"(?:if|else|for|foreach|while|switch|catch|try|do|return|new|await|throw|throws|using|yield)\b(?!:)"
_CONTROL = rf"(?!{CONTROL})"
_MODIFIERS = _CONTROL + r"(?:[\w@$]+(?:\([\w ]*\))? |\"C\" ){0,6}?"
_TYPED = _CONTROL + r"(?:[\w:<>\[\],.?*&]++ ){1,8}[*&]*"
_IMPL = rf"{_MODIFIERS}impl(?:<(?:[^<>]|<[^<>]*>)*>)? (?:const )?(?P<name>[^{{]*?)(?: where\b| ?\{{|$)"
_TYPE_WORDS = (
    "enum class|class|struct|interface|enum|trait|object|module|mod|namespace|protocol|mixin|message|service|contract"
    "|defmodule|defprotocol|defimpl"
)
_AFTER_TYPE = r" ?(?:$|[<({:\[]|(?:extends|implements|with|on|is|where|final|do)\b.*(?:\{|do)$|do$)"
#: The headers of definitions that start with a keyword.
_KEYWORDS: Patterns = (
    ("type", _IMPL, r"impl \g<name>"),
    ("type", rf"{_MODIFIERS}(?P<name>extension [\w.]+)"),
    ("type", rf"{_MODIFIERS}(?:{_TYPE_WORDS}) (?:[A-Z_]+ (?=[A-Z]))?(?P<name>[\w.$]++(?:::\w+)*){_AFTER_TYPE}"),
    ("function", r"func \((?:\w+ )?\*?(\w+)[^)]*\) (\w+)", r"\1.\2"),
    (
        "function",
        rf"{_MODIFIERS}(?:fn|func|fun|function\*?|defp?|defmacrop?|sub|rpc|macro_rules!) (?:<[^>]*> )?"
        r"(?P<name>[\w$]+(?:[-.:]\w+)*[?!]?)",
    ),
)
#: The headers of methods, with a return type and with none.
_METHODS: Patterns = (
    ("function", rf"{_TYPED}(?P<name>[\w:~]+)(?:<[\w, ]*>)? ?\(.*(?:\{{|\}}|=>.*|\)[\w =]*;)$"),
    ("function", rf"{_CONTROL}(?P<name>[\w:~]+) ?\((?:[^()]|\([^()]*\))*+\)(?: ?:[^{{]*| \w+)? ?\{{$"),
)
_TAG = ("element", r"<(?P<name>[A-Za-z][-\w.:]*)")


class Members(NamedTuple):
    rules: tuple[Rule, ...] = ()
    #: Tried in order on lines that are shown without their parent.
    wrappers: tuple[Wrapper, ...] = (Wrapper(),)
    #: For the headers of blocks that no grammar reads.
    headers: Patterns = _KEYWORDS
    #: For the lines that open a section, which lasts until the next one.
    sections: Patterns = ()
    #: A pattern for a line that starts a decorator or an attribute, and holds nothing else.
    decorator: str = ""
    #: Functions of one name are told apart by their parameters' "types", or by their "labels" too.
    overloads: str = ""
    #: What completes a header that opens a block with no bracket.
    ending: str = ""
    #: Types of nodes whose lines the grammar leaves unread, such as a macro's body.
    unread: str = ""
    #: Types of nodes that declare a function which is defined elsewhere.
    declarations: tuple[str, ...] = ()
    #: A pattern for a line that holds only the start of a header, such as a return type.
    split_header: str = ""
    #: The text has words in it, so its quotes and brackets need not pair.
    wordy: bool = False
    #: `script` and `style` elements hold other languages.
    embeds: bool = False
    #: The lines under a member may be members too.
    nests: bool = True
    #: A list may end with a comma.
    trailing_commas: bool = True


_AT = r"(?:@[\w.:]+(?:\([^()]*\))? ?)+$|@[\w.:]+\(.*(?:[^{;]|\(\{)$|@[\w.:]+\(\{?$"
_TOP = Wrapper()
_CLASS = Wrapper("class W {", "}", _CONTROL)
_CASE = r"case\b|default ?(?::|->)"
_QUOTED_KEY = r"""(?:"[^"]*"|'[^']*')"""

GENERIC = Members(
    headers=(
        ("import", r"(?:#?import|use|alias|require|#include) +(?P<name>[^;]+)"),
        ("type", r"(?:pub )?const (?P<name>\w+) = (?:\w+ )?(?:struct|enum|union)\b"),
        *_KEYWORDS,
        ("function", r"[-+] ?\([^()]*\) ?(\w+)(?:[^:]*$|:[^:]*\{$|:.* (\w+):[^:]*\{$)", r"\1:\2"),  # Objective-C.
        ("arm", r"(?:case (?P<name>.+?)|default) ?(?::$|: |=>|->)"),
        ("call", rf"([\w.]+)[ (]({_QUOTED_KEY})(?:, .*|\))?(?: do|\{{| \{{)$", r"\1 \2"),
        ("variable", rf"{_MODIFIERS}(?:const|let|var|val|final) (?P<name>[\w$]+) ?(?:[:=;]|$)"),
        *_METHODS,
        ("variable", rf"{_TYPED}(?P<name>(?!\d)\w+)(?: = |;)"),
        ("type", rf'{_CONTROL}(?P<name>\w+(?: "[^"]*")*) \{{$'),
        ("key", rf"(?P<name>[\w.-]+|{_QUOTED_KEY})(?: +=|:)(?: |$)"),
        _TAG,
    ),
    decorator=r"@[\w.]+(?:\(.*\))?$|@(?:doc|spec|impl) ",
)

PYTHON = Members(
    (
        Rule("function", "function_definition"),
        Rule("type", "class_definition"),
        Rule("variable", "assignment", "{left/=identifier|attribute}"),
        Rule("variable", "type_alias_statement", "{left}"),
        Rule("import", "import_statement"),
        Rule("import", "import_from_statement", "from {module_name}"),
        Rule("import", "future_import_statement", "from __future__"),
        Rule("key", "pair", "{key}"),
        Rule("key", "keyword_argument"),
        Rule("arm", "case_clause", "{<:}"),
    ),
    (
        Wrapper("f(", ")", r"\w+=(?!=)"),
        Wrapper("{", "}", rf"{_QUOTED_KEY}:|[\w.]+: (?:[^=]*,|[^=]*[(\[{{])$"),
        Wrapper("match w:", "", r"case .*:"),
        # A parameter with a default would parse as an assignment.
        Wrapper(cue=r"(?!\w+: .*,(?: +#.*)?$)"),
    ),
    decorator=r"@[\w.]",
    ending="pass",
)

_JS_FUNCTION = "=arrow_function|function_expression|generator_function"
JAVASCRIPT = Members(
    (
        Rule(
            "function",
            "function_declaration generator_function_declaration function_signature method_definition method_signature"
            " abstract_method_signature",
        ),
        Rule(
            "type",
            "class_declaration abstract_class_declaration interface_declaration enum_declaration type_alias_declaration"
            " internal_module module",
        ),
        Rule("function", "lexical_declaration variable_declaration", "{*/name}", f"*/value/{_JS_FUNCTION}"),
        Rule(
            "variable", "lexical_declaration variable_declaration", "from {*/value/function+}", "*/name/=object_pattern"
        ),
        Rule("variable", "lexical_declaration variable_declaration", "{*/name}"),
        Rule("function", "field_definition public_field_definition", "{name|property}", f"value/{_JS_FUNCTION}"),
        Rule("variable", "field_definition public_field_definition", "{name|property}"),
        Rule("variable", "property_signature enum_assignment"),
        Rule("function", "assignment_expression", "{left}", f"right/{_JS_FUNCTION}"),
        Rule("variable", "assignment_expression", "{left}", "right/=object|array"),
        Rule("function", "export_statement", "default", f"value/{_JS_FUNCTION}"),
        Rule("variable", "export_statement", "default", "value"),
        Rule("import", "import_statement export_statement", "{source}"),
        Rule("key", "pair", "{key}"),
        Rule("key", "jsx_attribute", "{*}"),
        Rule("item", "array>object", ""),
        Rule("variable", "enum_body>property_identifier", "{.}"),
        Rule("arm", "switch_case", "{value}"),
        Rule("arm", "switch_default", "default"),
        Rule("element", "jsx_element", "{open_tag/name}"),
        Rule("element", "jsx_self_closing_element"),
        Rule(
            "call",
            "call_expression",
            "{function/=identifier|member_expression} {arguments/*/=string|template_string}",
            "arguments/arrow_function|function_expression",
        ),
    ),
    (
        Wrapper("switch (w) {", "}", _CASE),
        Wrapper("interface W {", "}", r"(?:readonly )?[\w$'\"-]+(?:\?:|:[^=]*(?:=>[^=]*)?;$)"),
        Wrapper("class W {", "}", r"[\w$]+: [^=(]* = "),
        Wrapper("w = {", "}", rf"(?:[\w$]+|{_QUOTED_KEY}|\[.*\]):"),
        Wrapper("w = [", "]", r"\{(?:$| \w+:)"),
        Wrapper("<w", "/>", r"""[-\w]+=["'{]"""),
        Wrapper("<>", "</>", r"<|\{"),
        Wrapper("class W {", "}", r"(?:constructor|private|public|protected|static|readonly|abstract)\b"),
        Wrapper("class W {", "}", rf"{_CONTROL}(?:async )?(?!function)[\w$]+ ?\(.*\)\n\{{"),
        _TOP,
        Wrapper("class W {", "}", rf"{_CONTROL}(?!.*[\w)'\"],$)|catch\("),
        Wrapper("w = {", "}", rf"{_CONTROL}[\w$*]+ ?[\w$]*[(<]"),
    ),
    headers=_KEYWORDS + _METHODS[1:],
    declarations=("function_signature", "method_signature"),
    decorator=_AT,
)

GO = Members(
    (
        Rule("function", "function_declaration method_elem"),
        Rule("function", "method_declaration", "{receiver/*/type/*+}.{name}"),
        Rule("type", "type_spec type_alias"),
        Rule("variable", "const_spec var_spec field_declaration"),
        Rule("variable", "field_declaration", "{type}"),
        Rule("variable", "short_var_declaration", "{left}"),
        Rule("import", "import_spec", "{path}"),
        Rule("key", "keyed_element", "{*}"),
        Rule("item", "literal_value>literal_element", "", "literal_value"),
        Rule("arm", "expression_case type_case communication_case", "{<:}"),
        Rule("arm", "default_case", "default"),
        Rule(
            "call", "call_expression", "{function} {arguments/*/=interpreted_string_literal}", "arguments/func_literal"
        ),
    ),
    (
        Wrapper("func w() { switch {", "}}", _CASE),
        Wrapper("func w() { select {", "}}", _CASE),
        Wrapper("var w = W{", "}", r'(?:[\w.]+|"[^"]*"): |\{'),
        Wrapper("import (", ")", r'(?:[\w.]+ )?"[^"]*"$'),
        Wrapper("const (", ")", r"[A-Z]\w* +(?:[\w.]+ +)?= "),
        _TOP,
        Wrapper("type W struct {", "}"),
        Wrapper("type W interface {", "}"),
    ),
)

RUST = Members(
    (
        Rule("function", "function_item function_signature_item macro_definition"),
        Rule("type", "struct_item enum_item union_item trait_item mod_item type_item associated_type"),
        Rule("type", "impl_item", "impl {trait} for {type}"),
        Rule("type", "impl_item", "impl {type}"),
        Rule("variable", "const_item static_item field_declaration enum_variant"),
        Rule("variable", "let_declaration", "{pattern}"),
        Rule("import", "use_declaration", "{argument/=scoped_use_list/path}::"),
        Rule("import", "use_declaration", "{argument}"),
        Rule("import", "extern_crate_declaration"),
        Rule("key", "field_initializer", "{field}"),
        Rule("arm", "match_arm", "{pattern}"),
    ),
    (
        Wrapper("match w {", "}", r"[^=]*(?:\.\.=[^=]*| if .*)? =>"),
        Wrapper(
            "struct W {",
            "}",
            r"pub\S* \w+:|\w+: (?:[&(\[]|\w+::)*(?:[A-Z]\w*\b(?!::|\(| \{)|[uif]\d|[ui]size|bool|char)",
        ),
        Wrapper("let w = W {", "};", r"\w+: "),
        Wrapper("enum W {", "}", r"(?!Some|None|Ok|Err|Self)[A-Z]\w*(?:\(.*\)| = .*)?,$"),
        _TOP,
    ),
    decorator=r"#\[(?:.*\]|[^\]]*)(?: *//.*)?$",
    unread="token_tree",
)

JAVA = Members(
    (
        Rule(
            "function",
            "method_declaration constructor_declaration compact_constructor_declaration"
            " annotation_type_element_declaration",
        ),
        Rule(
            "type",
            "class_declaration interface_declaration enum_declaration record_declaration annotation_type_declaration",
        ),
        Rule("variable", "field_declaration constant_declaration local_variable_declaration", "{declarator/name}"),
        Rule("variable", "enum_constant"),
        Rule("import", "import_declaration", "{*}.{asterisk}"),
        Rule("import", "import_declaration", "{*}"),
        Rule("arm", "switch_block_statement_group switch_rule", "{switch_label}"),
    ),
    (
        Wrapper("switch (w) {", "}", _CASE),
        Wrapper("enum W {", "}", r"[A-Z][A-Z\d_]+(?:\(.*\))?[,;]?$"),
        _TOP,
        _CLASS,
    ),
    headers=_KEYWORDS + _METHODS,
    decorator=rf"(?!@interface)(?:{_AT})",
    overloads="types",
)

_DECLARED = "declarator+"
_C_RULES = (
    Rule("function", "function_definition", f"{{{_DECLARED}}}"),
    Rule("type", "declaration field_declaration", "{type/name}", "type/body"),
    Rule("function", "declaration field_declaration", f"{{{_DECLARED}}}", "declarator+function_declarator"),
    Rule("variable", "declaration field_declaration", f"{{{_DECLARED}}}"),
    Rule("type", "struct_specifier class_specifier union_specifier enum_specifier namespace_definition", when="body"),
    Rule("type", "namespace_definition", "namespace"),
    Rule("type", "type_definition", f"{{{_DECLARED}}}"),
    Rule("type", "alias_declaration concept_definition"),
    Rule("function", "preproc_function_def"),
    Rule("variable", "preproc_def enumerator"),
    Rule("import", "preproc_include", "{path}"),
    Rule("import", "using_declaration", "{*}"),
    Rule("key", "initializer_pair", "{designator}"),
    Rule("arm", "case_statement", "{value}"),
    Rule("arm", "case_statement", "default"),
)
C = Members(
    _C_RULES,
    (
        Wrapper("void w() { switch (w) {", "}}", _CASE),
        Wrapper("enum W {", "};", r"\w+(?: = [^;]*)?,(?: */[/*].*)?$"),
        Wrapper("W w = {", "};", r"\.\w+ = "),
        _TOP,
        Wrapper("struct W {", "};"),
    ),
    headers=_KEYWORDS + _METHODS,
    declarations=("declaration", "field_declaration"),
    split_header=r"(?=.*[a-z])(?!template|else)[\w *&:<>\"]*[\w*&>]",
    decorator=r"template ?<(?:.*>|[^>]*)$|\[\[.*\]\]$",
)
CPP = C._replace(overloads="types")

CSHARP = Members(
    (
        Rule("function", "method_declaration constructor_declaration local_function_statement delegate_declaration"),
        Rule("function", "destructor_declaration", "~{name}"),
        Rule("function", "operator_declaration", "operator {operator}"),
        Rule(
            "type",
            "class_declaration struct_declaration interface_declaration enum_declaration record_declaration"
            " namespace_declaration",
        ),
        Rule("variable", "property_declaration event_declaration enum_member_declaration"),
        Rule(
            "variable",
            "field_declaration event_field_declaration local_declaration_statement",
            "{variable_declaration/variable_declarator/name}",
        ),
        Rule("import", "using_directive", "{*}"),
        Rule("arm", "switch_section", "{<:}"),
        Rule("arm", "switch_expression_arm", "{*}"),
    ),
    (Wrapper("switch (w) {", "}", _CASE), Wrapper("enum W {", "}", r"\w+(?: = \d\w*)?,$"), _TOP, _CLASS),
    headers=_KEYWORDS + _METHODS,
    decorator=r"\[[A-Za-z](?:.*\]|[^\]]*)$",
    overloads="types",
)

RUBY = Members(
    (
        Rule("function", "method"),
        Rule("function", "singleton_method", "{object}.{name}"),
        Rule("type", "class module"),
        Rule("type", "singleton_class", "<< {value}"),
        Rule("variable", "assignment", "{left/=identifier|constant|instance_variable|class_variable|call}"),
        Rule("key", "pair", "{key}"),
        Rule("arm", "when in_clause", "{pattern}"),
        Rule("call", "call", "{method} {arguments/*/=string|simple_symbol|constant}", "block"),
    ),
    (Wrapper("case w", "end", r"when |in "), Wrapper("w = {", "}", rf"\w+: |(?::\w+|{_QUOTED_KEY})(?::| +=>)"), _TOP),
    ending="end",
)

PHP = Members(
    (
        Rule("function", "function_definition method_declaration"),
        Rule("type", "class_declaration interface_declaration trait_declaration enum_declaration"),
        Rule("type", "namespace_definition", when="body"),
        Rule("variable", "property_declaration", "{property_element/name}"),
        Rule("variable", "const_declaration", "{const_element/*}"),
        Rule("variable", "enum_case"),
        Rule("variable", "assignment_expression", "{left/=variable_name}"),
        Rule("import", "namespace_use_declaration use_declaration", "{*}"),
        Rule("key", "array_element_initializer", "{<=>}"),
        Rule("arm", "case_statement", "{value}"),
        Rule("arm", "default_statement match_default_expression", "default"),
        Rule("arm", "match_conditional_expression", "{*}"),
    ),
    (
        Wrapper("", "", r"<\?"),
        Wrapper("<?php switch ($w) {", "}", _CASE),
        Wrapper("<?php $w = [", "];", rf"{_QUOTED_KEY} +=>"),
        Wrapper("<?php"),
        Wrapper("<?php class W {", "}"),
        Wrapper("<?php enum W {", "}", "case "),
    ),
    decorator=r"#\[",
)

KOTLIN = Members(
    (
        Rule("function", "function_declaration"),
        Rule("function", "secondary_constructor", "constructor"),
        Rule("function", "anonymous_initializer", "init"),
        Rule("type", "class_declaration object_declaration companion_object"),
        Rule("type", "companion_object", "Companion"),
        Rule("type", "type_alias", "{type}"),
        Rule("variable", "property_declaration", "{variable_declaration/*}"),
        Rule("variable", "enum_entry", "{identifier}"),
        Rule("variable", "class_parameter", "{identifier}", "val|var"),
        Rule("import", "import", "{qualified_identifier}"),
        Rule("key", "value_argument", "{<=}"),
        Rule("arm", "when_entry", "{<->}"),
    ),
    (
        Wrapper("val w = when (w) {", "}", r"[^{=]* ->"),
        Wrapper("enum class W {", "}", r"[A-Z][A-Z\d_]+(?:\(.*\))?[,;]$"),
        Wrapper("val w = w(", ")", r"\w+ = .*,$"),
        Wrapper("class W(", ")", r"(?:\w+ )*va[lr] .*,$"),
        Wrapper("class W {", "}", r"(?:\w+ )*(?:constructor|init|companion)\b"),
        _TOP,
    ),
    decorator=_AT,
    overloads="types",
)

SWIFT = Members(
    (
        Rule("function", "function_declaration protocol_function_declaration"),
        Rule("function", "init_declaration", "init"),
        Rule("function", "deinit_declaration", "deinit"),
        Rule("function", "subscript_declaration", "subscript"),
        Rule("type", "class_declaration", "extension {name}", "declaration_kind/=extension"),
        Rule("type", "class_declaration protocol_declaration typealias_declaration"),
        Rule("variable", "protocol_property_declaration", "{name/bound_identifier}"),
        Rule("variable", "property_declaration enum_entry"),
        Rule("import", "import_declaration", "{identifier}"),
        Rule("arm", "switch_entry", "{<:}"),
    ),
    (
        Wrapper("switch w {", "}", r"case (?:[.\"\d]|let |.*:$)|default:"),
        _TOP,
        Wrapper("enum W {", "}"),
        Wrapper("protocol W {", "}"),
    ),
    decorator=_AT,
    overloads="labels",
)

SCALA = Members(
    (
        Rule("function", "function_definition function_declaration"),
        Rule("type", "object_definition", "object {name}"),
        Rule("type", "class_definition trait_definition enum_definition type_definition package_object"),
        Rule("variable", "val_definition var_definition", "{pattern}"),
        Rule("variable", "val_declaration var_declaration given_definition simple_enum_case full_enum_case"),
        Rule("import", "import_declaration", "{.}"),
        Rule("arm", "case_clause", "{<=>}"),
        Rule("call", "call_expression", "{function/function} {function/arguments/*/=string}", "arguments/=block"),
    ),
    (Wrapper("w match {", "}", r"case (?!class|object)"), _TOP),
    decorator=_AT,
    overloads="types",
    ending="???",
)

LUA = Members(
    (
        Rule("function", "function_declaration"),
        Rule("function", "assignment_statement", "{variable_list}", "expression_list/*/=function_definition"),
        Rule("variable", "assignment_statement", "{variable_list}"),
        Rule("variable", "variable_declaration", "{variable_list}"),
        Rule("key", "field"),
        Rule("call", "function_call", "{name} {arguments/*/=string}", "arguments/function_definition"),
    ),
    (_TOP, Wrapper("w = {", "}")),
    ending="end",
)

BASH = Members(
    (
        Rule("function", "function_definition"),
        Rule("variable", "variable_assignment"),
        Rule("arm", "case_item", "{<)}"),
    ),
    (_TOP, Wrapper("case w in", "esac", r"[^(]*\)")),
    headers=(("function", r"(?:function )?(?P<name>[-\w:.]+) ?(?:\(\))? ?\{$"),),
)

_ATTRIBUTE = ("key", r"""(?P<name>[-\w:@.#]+)=["'{]""")
HTML = Members(
    (
        Rule("element", "element script_element style_element", "{*/tag_name}"),
        Rule("key", "attribute", "{attribute_name}"),
    ),
    (Wrapper("<w", "/>", _ATTRIBUTE[1]), _TOP),
    headers=(_TAG, _ATTRIBUTE),
    wordy=True,
    embeds=True,
)
XML = HTML._replace(embeds=False, rules=(Rule("element", "element", "{*/Name}"), Rule("key", "Attribute", "{Name}")))

_STYLE_HEADERS = (
    ("import", r"@(?:import|use|forward) (?P<name>[^; ]+)"),
    ("rule", r"(?P<name>@(?:mixin|function) [-\w]+)"),
    ("rule", r"(?P<name>(?:[^{#]|#\{[^{}]*\}|#(?!\{))+)\{"),
    ("key", r"(?P<name>[-\w$@*]+) ?:"),
)
CSS = Members(
    (
        Rule("rule", "mixin_statement", "@mixin {name}"),
        Rule("rule", "function_statement", "@function {name}"),
        Rule(
            "rule",
            "rule_set media_statement supports_statement keyframes_statement keyframe_block at_rule scope_statement"
            " include_statement placeholder each_statement for_statement while_statement",
            "{<block|keyframe_block_list}",
        ),
        Rule("key", "declaration", "{*}"),
        Rule("import", "import_statement use_statement forward_statement", "{*}"),
    ),
    (Wrapper("w {", "}", r"[-\w$]+:[^{]*$"), _TOP),
    headers=_STYLE_HEADERS,
)

_PAIR = ("key", r"""(?P<name>"[^"]*"|'[^']*'|[^\s"'#-][^:]*?) ?:(?: |$)""")
JSON = Members(
    (
        Rule("key", "pair", "{key}"),
        Rule("item", "array>object array>array", ""),
        Rule("item", "array>string array>number", "{.}"),
    ),
    (Wrapper("{", "}", r'"(?:[^"\\]|\\.)*" ?:'), Wrapper(cue=r"[\[{]"), Wrapper("[", "]")),
    headers=(_PAIR,),
    trailing_commas=False,
)
YAML = Members(
    (
        Rule("key", "block_mapping_pair flow_pair", "{key}"),
        Rule("item", "block_sequence_item", "{flow_node}"),
        Rule("item", "block_sequence_item", ""),
    ),
    headers=(("item", r"-(?: |$)"), _PAIR),
    wordy=True,
)
_TABLES = (("item", r"\[\[(?P<name>[^\[\],]+)\]\] *(?:#.*)?$"), ("key", r"\[(?P<name>[^\[\],]+)\] *(?:#.*)?$"))
TOML = Members(
    (
        Rule("key", "table pair", "{*}"),
        Rule("item", "table_array_element", "{*}"),
        Rule("item", "array>string", "{.}"),
        Rule("item", "array>inline_table", ""),
    ),
    (_TOP, Wrapper("w = [", "]")),
    headers=(("key", r"""(?P<name>[-\w."']+) *="""),),
    sections=_TABLES,
)

_SQL_NAME = r"""(?P<name>[\w."`\[\]]+)"""
_CREATE = r"(?i)create (?:or replace |unique |temp\w* |materialized )*"
SQL = Members(
    (
        Rule("type", "create_table create_view create_materialized_view create_type", "{object_reference}"),
        Rule("function", "create_function create_trigger", "{object_reference}"),
        Rule("variable", "create_index", "{column}"),
        Rule("column", "column_definition"),
    ),
    (_TOP, Wrapper("create table w (", ");")),
    trailing_commas=False,
    headers=(
        ("type", rf"{_CREATE}(?:table|view|type) (?:if not exists )?{_SQL_NAME}"),
        ("function", rf"{_CREATE}(?:function|procedure|trigger) {_SQL_NAME}"),
        ("variable", rf"{_CREATE}index (?:concurrently )?(?:if not exists )?{_SQL_NAME}"),
        (
            "column",
            rf"(?i){_SQL_NAME} (?:(?:big|small|tiny)?(?:int|integer|serial)|n?(?:var)?char|character|text|bool\w*"
            r"|date\w*|time\w*|numeric|decimal|real|float\d?|double|uuid|jsonb?|blob|bytea|enum)\b",
        ),
    ),
)

_SETTING = ("key", r"(?:export )?(?P<name>[^\s=:;#][^=:]*?) ?[=:]")
INI = Members(
    wordy=True, nests=False, headers=(_SETTING,), sections=(("section", r"\[(?P<name>[^\]]+)\] *(?:[#;].*)?$"),)
)
REQUIREMENTS = Members(wordy=True, nests=False, headers=(("key", r"(?P<name>\w[-\w.]*)(?![-\w.+]*:)"),))
MAKE = Members(
    wordy=True,
    nests=False,
    headers=(
        ("variable", r"(?:export |override )?(?P<name>[\w.-]+) ?(?:[:?+!]|::)?="),
        ("section", r"(?P<name>\.PHONY:.*)"),
        ("section", r"(?P<name>[^\s:=#@-][^:=\"']*?) ?::?(?: |$)"),
    ),
)
#: Only blocks have names. A directive such as `add_header` may be given many times.
NGINX = Members(headers=(("key", r"(?P<name>\w+(?: [^{]*[^{ /]| /)?)/? ?\{"),))
DOCKER = Members(
    nests=False,
    headers=(("key", r"(?P<name>(?:ENV|ARG|LABEL) [\w.]+|CMD|ENTRYPOINT|HEALTHCHECK)\b"),),
    sections=(("section", r"(?i)FROM .* AS (?P<name>\S+)"), ("section", r"FROM (?:--\S+ )?(?P<name>[^\s:@]+)")),
)
