//! Markdown that nobody vouches for, such as a language model's.

use comrak::nodes::{ListType, NodeValue};
use comrak::{Arena, Node, Options};

use crate::highlight::code_block;
use crate::html::{Html, escape};

const MAX_DEPTH: usize = 16;

/// Paragraphs, lists, emphasis and code. HTML shows as the text that it is, an image as its
/// description, and a link as its words unless it leads to one of `links`.
pub fn render_untrusted(markdown: &str, links: &[&str]) -> Html {
    let (arena, mut options) = (Arena::new(), Options::default());
    options.extension.cjk_friendly_emphasis = true;
    let mut html = String::new();
    let root = comrak::parse_document(&arena, markdown, &options);
    let lines: Vec<_> = markdown.lines().collect();
    write(&mut html, root, &lines, links, 0);
    Html(html)
}

fn write(html: &mut String, node: Node<'_>, lines: &[&str], links: &[&str], depth: usize) {
    let tags = |name: &str| (format!("<{name}>"), format!("</{name}>"));
    let (open, close) = match &node.data().value {
        NodeValue::Text(text) => return *html += &escape(text),
        NodeValue::HtmlInline(text) => return *html += &escape(text),
        NodeValue::Code(code) => {
            return *html += &format!("<code>{}</code>", escape(&code.literal));
        }
        NodeValue::HtmlBlock(block) => return *html += code_block("", &block.literal).as_str(),
        NodeValue::CodeBlock(code) => {
            let language = code.info.split_whitespace().next().unwrap_or("cuda");
            return *html += code_block(language, &code.literal).as_str();
        }
        NodeValue::SoftBreak | NodeValue::LineBreak => return *html += "<br>",
        _ if depth == MAX_DEPTH => {
            let texts = (node.descendants()).filter_map(|it| it.data().value.text().map(escape));
            return html.extend(texts);
        }
        _ if let Some(marks) = literal_marks(node, lines) => (marks.to_owned(), marks.to_owned()),
        NodeValue::Paragraph => tags("p"),
        // The page has an outline of its own.
        NodeValue::Heading(_) => ("<p><strong>".to_owned(), "</strong></p>".to_owned()),
        NodeValue::Emph(_) => tags("em"),
        NodeValue::Strong(_) => tags("strong"),
        NodeValue::List(list) if list.list_type == ListType::Bullet => tags("ul"),
        NodeValue::List(list) => (
            format!(r#"<ol start="{}">"#, list.start),
            "</ol>".to_owned(),
        ),
        NodeValue::Item(_) => tags("li"),
        NodeValue::Link(link) if links.contains(&link.url.as_str()) => (
            format!(r#"<a href="{}">"#, escape(&link.url)),
            "</a>".to_owned(),
        ),
        _ => Default::default(),
    };
    *html += &open;
    for child in node.children() {
        write(html, child, lines, links, depth + 1);
    }
    *html += &close;
}

/// In C, the marks in `__shared__` and `a*b*c` are no emphasis.
fn literal_marks(node: Node<'_>, lines: &[&str]) -> Option<&'static str> {
    let start = node.data().sourcepos.start;
    let line = lines.get(start.line.checked_sub(1)?)?.as_bytes();
    match (&node.data().value, line.get(..start.column)?) {
        (NodeValue::Strong(_), [.., b'_']) => Some("__"),
        (NodeValue::Emph(_), [.., before, b'*']) if before.is_ascii_alphanumeric() => Some("*"),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn code_survives_and_only_known_links_lead_anywhere() {
        let text = "Use k<<<1, n>>>(), `a<b`, a*b*c and __shared__. See [this](/a#b) and [that](//x.example).\n\n\
                    ![a cat](https://x.example/cat.png)\n\n```cuda\nint x;\n```";
        let html = render_untrusted(text, &["/a#b"]);
        for kept in [
            "k<<<1, n>>>()",
            "a<b",
            "a*b*c",
            "__shared__",
            "and that.",
            "a cat",
            "int x;",
        ] {
            assert!(html.text().contains(kept), "{html}");
        }
        assert!(html.as_str().contains(r#"<a href="/a#b">this</a>"#));
        assert!(!html.as_str().contains("x.example"));
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(8),
            ..ProptestConfig::default()
        })]

        #[test]
        fn no_text_gives_a_tag_that_is_not_ours(
            parts in prop::collection::vec(prop::sample::select(&[
                "<script>", "<img src=x onerror=y>", "</p>", "[a](javascript:b)", "![a](b)", "\n",
                "\n\n", "```", "`", "> ", "- ", "1. ", "# ", "**", "<https://x.example>", "\"",
                "&lt;", "<!--", "[a]: //x.example\n", "[a]", "語",
            ][..]), 0..60)
        ) {
            let html = render_untrusted(&parts.concat(), &[]);
            let ours = ["p", "br", "em", "strong", "code", "pre", "span", "ul", "ol", "li"];
            for tag in html.as_str().split('<').skip(1) {
                let name = tag.trim_start_matches('/').split([' ', '>']).next().unwrap();
                prop_assert!(ours.contains(&name), "{}", html);
            }
        }
    }
}
