//! From timed copies to a fixed cost and a rate.

use crate::statistics::midpoint;
use academy_trace::{Bytes, CopyCost, Micros};

/// Fits timings of blocking copies: the fixed cost from those within 4x of the smallest size, and
/// the rate from those within 32x of the largest. Least squares would let the noise of one large
/// copy swamp the fixed cost; medians also shrug off an outlier.
///
/// Samples of one size cannot tell the two apart, and give a rate alone. No samples give zeros.
pub fn fit_copy_cost(samples: &[(Bytes, Micros)]) -> CopyCost {
    let points = || {
        let all = samples.iter().map(|(bytes, time)| (bytes.0 as f64, time.0));
        all.filter(|(_, time)| *time > 0.0)
    };
    let least = points().map(|point| point.0).fold(f64::MAX, f64::min);
    let most = points().map(|point| point.0).fold(0.0, f64::max);
    let middle = (least * most).sqrt();
    let small = || points().filter(|point| point.0 <= (least * 4.0).min(middle));
    let large = || points().filter(|point| point.0 >= (most / 32.0).max(middle));

    let (small_bytes, small_time) = (
        midpoint(small().map(|p| p.0)),
        midpoint(small().map(|p| p.1)),
    );
    let slopes = large()
        .filter(|&(bytes, time)| bytes > small_bytes && time > small_time)
        .map(|(bytes, time)| (bytes - small_bytes) / (time - small_time));
    let per_us = midpoint(slopes);
    if per_us == 0.0 {
        return CopyCost {
            fixed_us: Micros(0.0),
            gbps: midpoint(large().map(|(bytes, time)| bytes / time)) / 1e3,
        };
    }
    CopyCost {
        fixed_us: Micros((small_time - small_bytes / per_us).max(0.0)),
        gbps: per_us / 1e3,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{copy_time, h100};
    use academy_trace::{Direction, HostMemory};

    const KIB: [u64; 10] = [1, 4, 16, 64, 256, 1024, 4096, 16384, 65536, 524_288];
    /// Measured on the H100 of the default profile, in microseconds.
    const PINNED_UP: [f64; 10] = [
        8.3, 9.3, 12.9, 10.8, 15.4, 32.9, 99.4, 407.2, 1618.5, 12959.9,
    ];
    const PAGEABLE_DOWN: [f64; 10] = [
        8.6, 9.2, 11.1, 21.0, 46.7, 154.9, 521.5, 1790.7, 8098.7, 57337.9,
    ];

    fn sweep(times: [f64; 10]) -> Vec<(Bytes, Micros)> {
        KIB.map(Bytes::kib)
            .into_iter()
            .zip(times.map(Micros))
            .collect()
    }

    #[test]
    fn the_default_profile_is_the_fit_of_its_measurements() {
        let link = h100().link;
        for (times, cost) in [
            (PINNED_UP, link.pinned_up),
            (PAGEABLE_DOWN, link.pageable_down),
        ] {
            let fit = fit_copy_cost(&sweep(times));
            assert!((fit.fixed_us - cost.fixed_us).0.abs() < 0.06, "{fit:?}");
            assert!((fit.gbps - cost.gbps).abs() < 0.06, "{fit:?}");
        }
    }

    #[test]
    fn modelled_copies_are_near_the_measured_ones() {
        for (bytes, measured) in sweep(PINNED_UP) {
            let pinned = Some(HostMemory::Pinned);
            let modelled = copy_time(&h100(), Direction::HostToDevice, pinned, bytes);
            assert!((0.7..1.25).contains(&(modelled.0 / measured.0)), "{bytes}");
        }
    }

    #[test]
    fn a_fit_recovers_an_exact_line_from_two_points() {
        let fit = fit_copy_cost(&[(Bytes(1000), Micros(11.0)), (Bytes(3000), Micros(13.0))]);
        assert_eq!((fit.fixed_us, fit.gbps), (Micros(10.0), 1.0));
    }

    #[test]
    fn too_few_samples_give_finite_costs() {
        let fit = fit_copy_cost(&[(Bytes(4000), Micros(2.0))]);
        assert_eq!((fit.fixed_us, fit.gbps), (Micros(0.0), 2.0));
        assert_eq!(fit_copy_cost(&[]).gbps, 0.0);
    }
}
