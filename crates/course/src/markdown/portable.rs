//! A task as Markdown that makes sense away from the site.

use comrak::Arena;
use comrak::nodes::NodeValue;

use super::render::is_comment;
use crate::links::{Link, Target};

/// The title and all before the first `##`, of a file that has loaded. Comments go, links within
/// the course lead to `site`, and a diagram becomes a link to `page`, which shows it.
pub(crate) fn head(text: &str, here: &Target, course: &str, site: &str, page: &str) -> String {
    let arena = Arena::new();
    let root = super::parse(&arena, text);
    let rest = root.children().skip_while(
        |node| !matches!(&node.data().value, NodeValue::Heading(heading) if heading.level == 2),
    );
    let comments = root.descendants().filter(|node| is_comment(node));
    for node in rest.chain(comments).collect::<Vec<_>>() {
        node.detach();
    }
    for node in root.descendants() {
        let value = &mut node.data_mut().value;
        match value {
            NodeValue::Link(link) => {
                if let Some(target) = Link::parse(&link.url, here) {
                    link.url = format!("{site}{}", target.url(course));
                }
            }
            NodeValue::Image(image) => {
                image.url = format!("{site}{page}");
                *value = NodeValue::Link(image.clone());
            }
            _ => {}
        }
    }
    let mut markdown = String::new();
    // Writing to a string cannot fail.
    _ = comrak::format_commonmark(root, &super::options(), &mut markdown);
    markdown
}
