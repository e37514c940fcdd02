use glam::{UVec2, Vec2, uvec2, vec2};
use lyon::algorithms::area::approximate_signed_area;
use lyon::geom::LineSegment;
use lyon::path::{Event, iterator::PathIterator};
use puzzle::{Rng, fingerprint};

use crate::{Cut, Style, grid_for};

/// Wide, tall and odd pictures, with single rows and columns among them.
fn cuts() -> impl Iterator<Item = (Cut, UVec2)> {
    (0..120).map(|seed| {
        let rng = &mut Rng::new(seed);
        let [cols, rows, width, height] = [7, 7, 330, 330].map(|most| rng.between(1, most) as u32);
        let (size, style) = (uvec2(width, height), Style::all().nth(seed as usize % 2).unwrap());
        (Cut::new(uvec2(cols, rows), size.as_vec2(), style, seed), size)
    })
}

#[test]
fn pieces_tile_the_picture_with_no_gap_or_overlap() {
    for (cut, size) in cuts() {
        let mut samples = vec![0; size.element_product() as usize];
        (0..cut.pieces()).for_each(|piece| {
            cut.cover(piece, |at, count| samples[(at.y * size.x + at.x) as usize] += count)
        });
        assert!(samples.iter().all(|&count| count == 64), "{size} in {}", cut.grid());

        let area: f32 = (0..cut.pieces())
            .map(|piece| approximate_signed_area(0.001, &cut.outline(piece)).abs())
            .sum();
        assert!((area / size.element_product() as f32 - 1.0).abs() < 1e-3);
    }
}

#[test]
fn each_tab_meets_its_blank_and_borders_are_flat() {
    for (cut, _) in cuts() {
        let grid = cut.grid();
        for piece in 0..cut.pieces() {
            let (place, edges) = (cut.place(piece), cut.edges(piece));
            let borders =
                [place.y == 0, place.x + 1 == grid.x, place.y + 1 == grid.y, place.x == 0];
            assert_eq!(edges.map(|edge| edge.is_none()), borders);
            for (side, other, facing) in [(1, piece + 1, 3), (2, piece + grid.x, 0)]
                .into_iter()
                .filter(|pair| !borders[pair.0])
            {
                assert_ne!(edges[side].unwrap().is_tab, cut.edges(other)[facing].unwrap().is_tab);
                assert!(cut.side(piece, side).iter().eq(cut.side(other, facing).iter()));
            }
        }
    }
}

#[test]
fn no_outline_crosses_itself() {
    let large =
        (0..4).map(|seed| Cut::new(uvec2(25, 20), vec2(2500.0, 2000.0), Style::default(), seed));
    for cut in cuts().map(|(cut, _)| cut).chain(large) {
        for piece in 0..cut.pieces() {
            let segment = |event| match event {
                Event::Line { from, to } => Some(LineSegment { from, to }.to_f64()),
                _ => None,
            };
            let outline = cut.outline(piece);
            let lines: Vec<_> = outline
                .iter()
                .flattened(cut.cell().min_element() / 400.0)
                .filter_map(segment)
                .collect();
            for (index, line) in lines.iter().enumerate() {
                assert!(
                    !lines.iter().skip(index + 2).any(|other| line.intersects(other)),
                    "piece {piece} of {}",
                    cut.grid()
                );
            }
        }
    }
}

#[test]
fn a_square_peg_is_a_quarter_wide_and_a_quarter_deep() {
    let cut = Cut::new(uvec2(2, 1), vec2(400.0, 80.0), "square".parse().unwrap(), 1);
    let (area, is_tab) =
        (approximate_signed_area(0.01, &cut.outline(0)).abs(), cut.edges(0)[1].unwrap().is_tab);
    assert_eq!(area, 200.0 * 80.0 + 50.0 * 20.0 * if is_tab { 1.0 } else { -1.0 });
}

#[test]
fn a_classic_tab_adds_area_and_no_two_edges_of_a_small_cut_are_alike() {
    let cut = Cut::new(uvec2(12, 9), Vec2::splat(1200.0), Style::default(), 5);
    let mut shapes: Vec<_> = (0..108)
        .flat_map(|piece| cut.edges(piece)[1..3].to_vec())
        .flatten()
        .map(|edge| edge.shape)
        .collect();
    shapes.sort_unstable();
    assert!(shapes.into_iter().eq(0..195));
    for seed in 0..300 {
        let cut = Cut::new(uvec2(2, 1), vec2(200.0, 100.0), Style::default(), seed);
        assert_eq!(
            approximate_signed_area(0.01, &cut.outline(0)).abs() > 10_000.0,
            cut.edges(0)[1].unwrap().is_tab
        );
    }
}

#[test]
fn the_assembled_pieces_are_the_picture_and_a_clear_gap_loses_nothing() {
    for (cut, size) in cuts() {
        let rng = &mut Rng::new(1);
        let picture: Vec<u8> = (0..size.element_product())
            .flat_map(|_| (rng.next_u64() as u32 | 0xff << 24).to_le_bytes())
            .collect();
        assert!(cut.drawn_apart(&picture, 0) == picture);
        let apart = cut.drawn_apart(&picture, cut.clear_gap());
        let samples: u32 =
            apart.chunks(4).map(|pixel| (u32::from(pixel[3]) * 64).div_ceil(255)).sum();
        assert_eq!(samples, 64 * size.element_product(), "{size} in {}", cut.grid());
    }
}

#[test]
fn the_svg_has_each_edge_once_and_is_the_same_everywhere() {
    let svg = Cut::new(uvec2(7, 3), vec2(1000.0, 400.0), Style::default(), 9).svg();
    assert_eq!(
        (svg.matches('C').count(), svg.matches("<path").count()),
        (8 * (6 * 3 + 7 * 2), 6 + 2 + 1)
    );
    assert_eq!(fingerprint(svg.as_bytes()), "15cec72d8a31f496");
}

#[test]
fn a_count_gives_nearly_square_pieces() {
    assert_eq!(
        [grid_for(4, [3, 2]), grid_for(12, [4, 3]), grid_for(10, [1000, 100])],
        [uvec2(2, 2), uvec2(4, 3), uvec2(10, 1)]
    );
    for (pieces, size) in
        [100, 1000, 10_000, 20_000].into_iter().flat_map(|n| [(n, [4000, 3000]), (n, [900, 3100])])
    {
        let grid = grid_for(pieces, size);
        let cell = UVec2::from(size).as_vec2() / grid.as_vec2();
        assert!(cell.max_element() / cell.min_element() < 1.25 && grid.element_product() <= 20_000);
        assert!(grid.element_product().abs_diff(pieces) * 20 <= pieces);
    }
}
