//! Ranks instructions so that each comes after all that lead to it, and a loop's exits after the
//! whole loop. Running the lowest rank first then brings diverged lanes together again, however
//! the compiler laid the code out.

use crate::machine::Instruction;

pub fn rank(code: &mut [Instruction]) {
    let mut graph = Graph {
        edges: [vec![Vec::new(); code.len()], vec![Vec::new(); code.len()]],
        unvisited: vec![false; code.len()],
    };
    for (from, instruction) in code.iter().enumerate() {
        for to in instruction.successors(from) {
            graph.edges[FORWARDS][from].push(to);
            graph.edges[BACKWARDS][to].push(from);
        }
    }

    let mut pending = graph.components(&(0..code.len()).collect::<Vec<_>>());
    let mut next_rank = 0;
    while let Some(component) = pending.pop() {
        // Without its first instruction, a loop falls apart into its body and its inner loops.
        code[component[0]].rank = next_rank;
        next_rank += 1;
        pending.extend(graph.components(&component[1..]));
    }
}

const FORWARDS: usize = 0;
const BACKWARDS: usize = 1;

struct Graph {
    edges: [Vec<Vec<usize>>; 2],
    unvisited: Vec<bool>,
}

impl Graph {
    /// The strongly connected components among `nodes`, last to run first, each beginning with the
    /// node by which it is entered. This is Kosaraju's algorithm.
    fn components(&mut self, nodes: &[usize]) -> Vec<Vec<usize>> {
        let finished: Vec<usize> = self
            .search(nodes, FORWARDS)
            .concat()
            .into_iter()
            .rev()
            .collect();
        let mut components = self.search(&finished, BACKWARDS);
        components.reverse();
        for component in &mut components {
            // The root finishes last. The rest go in the order of the code, entries first.
            component.rotate_right(1);
            component[1..].sort_unstable();
        }
        components
    }

    /// Depth first within `nodes`. Gives each tree's nodes in the order in which they finish.
    fn search(&mut self, nodes: &[usize], direction: usize) -> Vec<Vec<usize>> {
        nodes.iter().for_each(|&node| self.unvisited[node] = true);
        let mut trees = Vec::new();
        for &root in nodes {
            if !std::mem::take(&mut self.unvisited[root]) {
                continue;
            }
            let (mut stack, mut tree) = (vec![(root, 0)], Vec::new());
            while let Some((node, edge)) = stack.pop() {
                let Some(&next) = self.edges[direction][node].get(edge) else {
                    tree.push(node);
                    continue;
                };
                stack.push((node, edge + 1));
                if std::mem::take(&mut self.unvisited[next]) {
                    stack.push((next, 0));
                }
            }
            trees.push(tree);
        }
        trees
    }
}
