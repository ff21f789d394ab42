#include <fmt/format.h>

#include "report/document.hpp"
#include "report/escape.hpp"

namespace pds::report {
namespace {

constexpr std::string_view kStyle = R"css(
:root{color-scheme:light;--ink:#1c2430;--soft:#5a6573;--rule:#dde2e8;--accent:#0b63a3;--tint:#eff5fa}
*{box-sizing:border-box}
body{margin:0 auto;max-width:66rem;padding:2.5rem 1.25rem 4rem;background:#fff;color:var(--ink);
 font:16px/1.55 system-ui,-apple-system,"Segoe UI",Roboto,Helvetica,Arial,sans-serif}
h1,h2{font-family:Charter,"Iowan Old Style",Georgia,serif;line-height:1.2;overflow-wrap:anywhere}
h1{font-size:2.3rem;margin:0}
h2{font-size:1.45rem;margin:3rem 0 .8rem;padding-top:1rem;border-top:1px solid var(--rule)}
p{max-width:50rem;margin:.7rem 0;overflow-wrap:anywhere}
.subtitle{color:var(--soft);margin:.4rem 0 1.2rem}
.lead{font-size:1.1rem}
.warning{background:#fff6e3;border-left:4px solid #e69f00;padding:.5rem .9rem;font-size:.92rem}
nav{display:flex;flex-wrap:wrap;gap:.2rem 1.2rem;margin-top:1.2rem;font-size:.9rem}
a{color:var(--accent);text-decoration:none}
a:hover{text-decoration:underline}
figure{margin:1.5rem 0 2rem}
figcaption{max-width:50rem;margin-top:.6rem;color:var(--soft);font-size:.86rem;overflow-wrap:anywhere}
.panels{display:grid;grid-template-columns:repeat(var(--columns),minmax(0,var(--width)));gap:.4rem 1rem}
.panels svg{width:100%;height:auto}
.legend{display:flex;flex-wrap:wrap;gap:.1rem 1.3rem;padding:.4rem 0;font-size:.9rem;
 position:sticky;top:0;background:#fff}
.legend svg{vertical-align:middle;margin-right:.35rem}
.scroll{overflow-x:auto}
table{border-collapse:collapse;font-size:.88rem;font-variant-numeric:tabular-nums;line-height:1.3;
 border-block:2px solid var(--ink)}
th,td{padding:.32rem .65rem;text-align:right;white-space:nowrap;vertical-align:baseline;background:#fff}
thead th{font-weight:600;vertical-align:bottom}
thead tr:last-child{border-bottom:1px solid var(--ink)}
th.group{text-align:center;background:linear-gradient(var(--soft),var(--soft)) bottom/calc(100% - 1.3rem) 1px no-repeat}
tbody tr{border-top:1px solid #eef1f4}
tbody tr.break{border-top:1px solid var(--soft)}
tr.reference td{background:var(--tint)}
.name,.prose{text-align:left}
.prose{white-space:normal;min-width:16rem;overflow-wrap:anywhere}
tr>:first-child{position:sticky;left:0}
small{display:block;color:var(--soft);font-size:.72rem}
.higher,.lower{font-size:.68em;margin-right:.35em;vertical-align:.15em}
.higher{color:#00795a}
.lower{color:#b84e00}
.synonym,.neighbor{margin:0 -.3em;padding:.08em .3em;border-radius:3px}
.synonym{background:#bfdff5}
.neighbor{background:#fdebc3}
details{margin:.5rem 0}
details figure{margin:.6rem 0 1.4rem}
summary{cursor:pointer;color:var(--accent);overflow-wrap:anywhere}
@media(max-width:46rem){
 body{padding:1.4rem .9rem 3rem;font-size:15px}
 h1{font-size:1.7rem}
 .panels{grid-template-columns:repeat(auto-fit,minmax(min(15rem,100%),1fr))}
 th,td{padding:.3rem .45rem}
 td:first-child{white-space:normal;min-width:6.5rem}}
@media print{
 body{max-width:none;padding:0;print-color-adjust:exact}
 nav{display:none}
 table{font-size:.7rem}
 figure{break-inside:avoid}
 h2{break-after:avoid}}
)css";

// Draws the SVG file of the link before a button at three times its size, and saves that.
constexpr std::string_view kPngScript = R"js(<script>
for (const button of document.querySelectorAll("button.png")) button.onclick = async () => {
  const svg = button.previousElementSibling;
  const image = new Image();
  image.src = svg.href;
  await image.decode();
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [3 * image.width, 3 * image.height];
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  const link = document.createElement("a");
  [link.href, link.download] = [canvas.toDataURL(), svg.download.replace(/svg$/, "png")];
  link.click();
};
</script>
)js";

std::string_view class_of(const Column& column) {
  if (column.kind == Column::Kind::kNumber) return "";
  return column.kind == Column::Kind::kName ? " class=\"name\"" : " class=\"prose\"";
}

std::string html(const Entry& entry) {
  std::string out;
  if (entry.verdict == Entry::Verdict::kHigher) out = "<span class=\"higher\">▲</span>";
  if (entry.verdict == Entry::Verdict::kLower) out = "<span class=\"lower\">▼</span>";
  const std::string text = escape_xml(entry.text);
  if (entry.style == Entry::Style::kPlain) out += text;
  if (entry.style == Entry::Style::kBest) out += "<b>" + text + "</b>";
  if (entry.style == Entry::Style::kSynonym) out += "<b class=\"synonym\">" + text + "</b>";
  if (entry.style == Entry::Style::kNeighbor) out += "<i class=\"neighbor\">" + text + "</i>";
  return entry.note.empty() ? out : out + "<small>" + escape_xml(entry.note) + "</small>";
}

std::string html(const Paragraph& paragraph) {
  const std::string_view kind = paragraph.kind == Paragraph::Kind::kLead      ? " class=\"lead\""
                                : paragraph.kind == Paragraph::Kind::kWarning ? " class=\"warning\""
                                                                              : "";
  return fmt::format("<p{}>{}</p>\n", kind, escape_xml(paragraph.text));
}

std::string caption(const std::string& text) {
  return text.empty() ? "" : "<figcaption>" + escape_xml(text) + "</figcaption>";
}

std::string head(const std::vector<Column>& columns) {
  std::string out = "<thead>";
  if (has_groups(columns)) {
    out += "<tr>";
    for (std::size_t i = 0; i < columns.size(); i += group_width(columns, i)) {
      out += fmt::format("<th colspan=\"{}\"{}>{}</th>", group_width(columns, i),
                         columns[i].group.empty() ? "" : " class=\"group\"",
                         escape_xml(columns[i].group));
    }
    out += "</tr>";
  }
  out += "<tr>";
  for (const Column& column : columns) {
    out += fmt::format("<th{}>{}</th>", class_of(column), escape_xml(column.label));
  }
  return out + "</tr></thead>\n";
}

std::string html(const Table& table) {
  std::string out = "<figure><div class=\"scroll\"><table>" + head(table.columns) + "<tbody>\n";
  for (const Row& row : table.rows) {
    const std::string classes =
        fmt::format("{}{}", row.is_reference ? "reference " : "", row.starts_group ? "break" : "");
    out += classes.empty() ? "<tr>" : "<tr class=\"" + classes + "\">";
    for (std::size_t i = 0; i < row.entries.size(); ++i) {
      out += fmt::format("<td{}>{}</td>", class_of(table.columns[i]), html(row.entries[i]));
    }
    out += "</tr>\n";
  }
  out += "</tbody></table></div>" + caption(table.caption) + "</figure>\n";
  if (table.fold.empty()) return out;
  return fmt::format("<details{}><summary>{}</summary>{}</details>\n",
                     table.starts_open ? " open" : "", escape_xml(table.fold), out);
}

std::string saving_links(const Figure& figure) {
  std::string address;
  for (const unsigned char byte : to_svg(compose(figure))) {
    const bool is_plain =
        byte >= ' ' && byte <= '~' &&
        std::string_view("%#&<>\"").find(static_cast<char>(byte)) == std::string::npos;
    address += is_plain ? std::string(1, static_cast<char>(byte)) : fmt::format("%{:02X}", byte);
  }
  return fmt::format(
      "<p style=\"font-size:.86rem\">Save as <a download=\"{}.svg\" "
      "href=\"data:image/svg+xml,{}\">SVG</a> or <button class=\"png\">PNG</button></p>",
      escape_xml(figure.name), address);
}

/// The panels stand apart, so that a narrow page can stack them.
std::string html(const Figure& figure) {
  std::string out = "<figure>";
  if (!figure.legend.empty()) {
    out += "<div class=\"legend\">";
    for (const auto& [symbol, label] : figure.legend) {
      out += fmt::format("<span>{}{}</span>", to_svg(symbol), escape_xml(label));
    }
    out += "</div>\n";
  }
  out += fmt::format("<div class=\"panels\" style=\"--columns:{};--width:{:.0f}px\">\n",
                     figure.columns, 1.15 * figure.panels.front().width);
  for (const Drawing& panel : figure.panels) out += to_svg(panel);
  out += "</div>";
  if (figure.can_be_saved) out += saving_links(figure);
  return out + caption(figure.caption) + "</figure>\n";
}

}  // namespace

std::string to_html(const Document& document) {
  std::string out = fmt::format(
      "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"
      "<title>{0}</title>\n<style>{1}</style>\n</head>\n<body>\n"
      "<header>\n<h1>{0}</h1>\n<p class=\"subtitle\">{2}</p>\n",
      escape_xml(document.title), kStyle, escape_xml(document.subtitle));
  for (const Paragraph& paragraph : document.opening) out += html(paragraph);
  std::string links;
  std::string body;
  std::string_view script;
  for (std::size_t i = 0; i < document.sections.size(); ++i) {
    const std::string title = escape_xml(document.sections[i].title);
    links += fmt::format("<a href=\"#s{}\">{}</a>", i + 1, title);
    body += fmt::format("<section id=\"s{}\">\n<h2>{}</h2>\n", i + 1, title);
    for (const Block& block : document.sections[i].blocks) {
      body += std::visit([](const auto& content) { return html(content); }, block);
      const Figure* figure = std::get_if<Figure>(&block);
      if (figure != nullptr && figure->can_be_saved) script = kPngScript;
    }
    body += "</section>\n";
  }
  return fmt::format("{}<nav>{}</nav>\n</header>\n<main>\n{}</main>\n{}</body>\n</html>\n", out,
                     links, body, script);
}

}  // namespace pds::report
