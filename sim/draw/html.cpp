// One page that needs no other file. It holds a picture of all lines and one of each.
#include <fmt/format.h>

#include "draw/output.hpp"
#include "draw/svg.hpp"
#include "draw/text.hpp"

namespace hearth::draw {
namespace {

constexpr std::string_view kStyle = R"(
body{margin:0;padding-bottom:64px;font:14px Helvetica,Arial,sans-serif;color:#1f2933;background:#fff}
h1{font-size:18px;margin:16px 16px 4px}
p{margin:4px 16px;color:#5c6773}p.holds{color:#12805c}p.fails{color:#c81e1e;font-weight:bold}
svg{display:block}
.heading{position:sticky;top:0;background:#fff}
.row{cursor:pointer}
.future{opacity:.12}
.pending .shaft{stroke-dasharray:5 4}
.current .band{fill:#dcebfc;fill-opacity:1}
nav{position:fixed;inset:auto 0 0;display:flex;gap:8px;align-items:center;padding:10px 16px;
  background:#eef1f5;border-top:1px solid #c9d1da}
nav *{font:inherit}
output{margin-left:8px}
)";

constexpr std::string_view kScript = R"(
const filter = document.querySelector("select");
const views = [...document.querySelectorAll("section")];
let current = null;  // a row's id; null shows the whole drawing

const view = () => views[filter.selectedIndex];
const rows = () => [...view().querySelectorAll(".row")];
const idOf = (element) => Number(element.dataset.row);
const labelOf = (element) => element.getAttribute("aria-label");

function show(row) {
  current = row ? idOf(row) : null;
  const now = current ?? Infinity;
  for (const part of view().querySelectorAll("[data-row]")) {
    part.classList.toggle("future", idOf(part) > now);
    part.classList.toggle("current", idOf(part) === now);
  }
  const flying = [];
  for (const arrow of view().querySelectorAll(".arrow")) {
    const sent = Number(arrow.dataset.from) <= now;
    const pending = sent && Number(arrow.dataset.to) > now;
    arrow.classList.toggle("future", !sent);
    arrow.classList.toggle("pending", pending);
    if (pending) flying.push(labelOf(arrow));
  }
  document.querySelector("output").textContent = row
    ? `${labelOf(row)} — in flight: ${flying.join(", ") || "nothing"}`
    : "Step with ← and →. Home and End jump, Esc shows everything.";
  if (!row) return;
  // Firefox's scrollIntoView goes to the picture, not to a part of it.
  const {top, bottom} = row.getBoundingClientRect();
  const margin = 100;
  window.scrollBy(0, Math.min(top - margin, 0) || Math.max(bottom + margin - innerHeight, 0));
}

const forward = () => show(rows().find((row) => idOf(row) > (current ?? -1)) ?? rows().at(-1));
const back = () => show(rows().findLast((row) => idOf(row) < (current ?? Infinity)) ?? rows()[0]);
const keys = {
  ArrowRight: forward,
  ArrowLeft: back,
  Home: () => show(rows()[0]),
  End: () => show(rows().at(-1)),
  Escape: () => show(null),
};

function choose() {
  for (const each of views) each.hidden = each !== view();
  show(current === null ? null : rows().findLast((row) => idOf(row) <= current) ?? rows()[0]);
}

document.addEventListener("keydown", (event) => {
  if (!Object.hasOwn(keys, event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  keys[event.key]();
});
document.addEventListener("click", (event) => {
  const part = event.target.closest("[data-row]");
  if (part) show(rows().find((row) => idOf(row) === idOf(part)));
});
document.getElementById("back").addEventListener("click", back);
document.getElementById("forward").addEventListener("click", forward);
filter.addEventListener("change", choose);
choose();
)";

std::string inline_svg(const Band& band, int width, std::string_view style = "") {
  return fmt::format("<svg class=\"picture {}\" width=\"{}\" height=\"{}\">\n{}</svg>\n", style,
                     width, band.height, band.markup);
}

std::string section(const Drawing& drawing, bool hidden) {
  const Picture picture = picture_of(drawing);
  std::string markup = fmt::format("<section{}>\n{}{}", hidden ? " hidden" : "",
                                   inline_svg(picture.heading, picture.width, "heading"),
                                   inline_svg(picture.rows, picture.width));
  for (const Verdict& verdict : drawing.conclusions()) {
    markup += fmt::format("<p class=\"{}\">{}</p>\n", verdict.holds ? "holds" : "fails",
                          xml_text(verdict.text));
  }
  return markup + "</section>\n";
}

}  // namespace

std::string html_text(const Drawing& drawing) {
  std::string sections = section(drawing, false);
  std::string choices = fmt::format(
      "<option>{}</option>", drawing.lines.size() == 1 ? xml_text(drawing.lines[0]) : "all lines");
  if (drawing.lines.size() > 1) {
    for (const Drawing& part : split_by_line(drawing)) {
      sections += section(part, true);
      choices += fmt::format("<option>{}</option>", xml_text(part.lines.front()));
    }
  }
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{0}</title>
<style>{1}{2}</style>
<h1>{0}</h1>
<p>{3}</p>
{4}{5}<nav>
<label>Line <select>{6}</select></label>
<button id="back">← Back</button> <button id="forward">Forward →</button>
<output></output>
</nav>
<script>{7}</script>
</html>
)",
                     xml_text(drawing.title), svg_style(), kStyle,
                     xml_text(joined(drawing.assumptions, " ")), sections,
                     inline_svg(legend(), kLegendWidth), choices, kScript);
}

}  // namespace hearth::draw
