"""Writers of small dumps in Wikimedia's formats."""

from xml.sax.saxutils import escape

COLUMNS = {
    "page": ["page_id", "page_namespace", "page_title", "page_is_redirect", "page_lang"],
    "langlinks": ["ll_from", "ll_lang", "ll_title"],
    "redirect": ["rd_from", "rd_namespace", "rd_title", "rd_interwiki", "rd_fragment"],
    "page_props": ["pp_page", "pp_propname", "pp_value"],
}


def literal(value):
    if isinstance(value, str):
        return "'" + value.replace("\\", "\\\\").replace("'", "\\'").replace('"', '\\"') + "'"
    return "NULL" if value is None else str(value)


def sql(table, rows, columns=None, gap=""):
    definitions = "".join(f"  `{name}` varbinary(255) NOT NULL,\n" for name in columns or COLUMNS[table])
    values = f",{gap}".join(f"({','.join(map(literal, row))})" for row in rows)
    insert = f"INSERT INTO `{table}` VALUES{gap or ' '}{values};\n" if rows else ""
    return (
        f"-- MySQL dump 10.19  Distrib 10.3\nCREATE TABLE `{table}` (\n{definitions}  PRIMARY KEY (`x`)\n) ENGINE=X;\n"
        f"{insert}-- Dump completed on 2024-01-01\n"
    )


def xml(pages):
    body = "".join(
        f"<page><title>{escape(title)}</title><id>{number}</id><revision><id>9</id><text>{escape(text)}</text>"
        "</revision></page>\n"
        for number, (title, text) in enumerate(pages.items(), 1)
    )
    return f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.3/">\n{body}</mediawiki>\n'
