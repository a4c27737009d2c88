package org.incrementaljdbc.refresh;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.incrementaljdbc.state.Timings;
import org.incrementaljdbc.syntax.TableName;
import org.junit.jupiter.api.Test;

class CostModelTest {
    private static final Timings BUILT = Timings.ofBuild(100);

    private static List<CostModel.Waiting> waiting(long images, long rows) {
        return List.of(new CostModel.Waiting(TableName.of("orders"), images, rows));
    }

    private static Timings after(Timings timings, long millis) {
        return CostModel.afterIncremental(timings, millis, 1_000, CostModel.isLoss(timings, millis));
    }

    @Test
    void aRecomputePaysForEachRowOfItsResult() {
        assertThat(CostModel.recomputeMillis(50, 600_000)).isEqualTo(350);
        assertThat(CostModel.recomputeMillis(50, -1)).isEqualTo(50);
    }

    @Test
    void aLargeShareOfALargeSourceIsRecomputed() {
        assertThat(CostModel.whyRecompute(BUILT, waiting(600_000, 1_000_000), true))
                .get()
                .asString()
                .contains("orders");
        assertThat(CostModel.whyRecompute(BUILT, waiting(2_000, 1_000_000), true))
                .isEmpty();
        assertThat(CostModel.whyRecompute(BUILT, waiting(60, 100), true)).isEmpty();
        assertThat(CostModel.whyRecompute(BUILT, waiting(600_000, -1), true)).isEmpty();
    }

    @Test
    void sourcesAreNotComparedIfThatAloneWouldLose() {
        assertThat(CostModel.whyNotCompare(BUILT, 20_000_000)).get().asString().contains("100 ms");
        assertThat(CostModel.whyNotCompare(BUILT, 200_000)).isEmpty();
        assertThat(CostModel.whyNotCompare(Timings.NONE, 20_000_000)).isEmpty();
    }

    @Test
    void oneNarrowLossIsForgivenAndTwoAreNot() {
        Timings once = after(BUILT, 200);

        assertThat(CostModel.whyRecompute(once, waiting(1_000, 1_000_000), true))
                .isEmpty();
        assertThat(after(after(once, 20), 200).pause()).isZero();
        assertThat(CostModel.whyRecompute(after(once, 200), waiting(1_000, 1_000_000), true))
                .get()
                .asString()
                .contains("100 ms", "200 ms");
    }

    @Test
    void aPauseEndsAndTheNextIsLonger() {
        Timings timings = after(BUILT, 1_000);
        int first = timings.pause();
        for (int i = 0; i < first; i++) {
            assertThat(CostModel.whyRecompute(timings, List.of(), false)).isPresent();
            timings = CostModel.afterRecompute(timings, 100);
        }

        assertThat(CostModel.whyRecompute(timings, List.of(), false)).isEmpty();
        assertThat(after(timings, 1_000).pause()).isEqualTo(2 * first);
    }

    @Test
    void aFarSmallerChangeOrASlowerRecomputeEndsAPauseEarly() {
        Timings paused = after(BUILT, 1_000);

        assertThat(CostModel.whyRecompute(paused, waiting(10, 1_000_000), true)).isEmpty();
        assertThat(CostModel.whyRecompute(paused, waiting(10, 1_000_000), false))
                .isPresent();
        assertThat(CostModel.afterRecompute(paused, 2_000).pause()).isZero();
    }

    @Test
    void aRefreshThatOnlyBeatTheBuildHasTheSelectTimedOnce() {
        assertThat(CostModel.isInDoubt(BUILT, 4)).isFalse();
        assertThat(CostModel.isInDoubt(BUILT, 60)).isTrue();

        assertThat(CostModel.isInDoubt(CostModel.afterTiming(BUILT, 60, Optional.empty()), 60))
                .isFalse();
        assertThat(CostModel.isLoss(CostModel.afterTiming(BUILT, 60, Optional.of(7L)), 60))
                .isTrue();
    }

    @Test
    void aStoppedTryPausesAtOnceUnlessTheRecomputeWasSlowerStill() {
        assertThat(CostModel.afterTimeout(BUILT, 90, 1_000).pause()).isPositive();
        assertThat(CostModel.afterTimeout(BUILT, 5_000, 1_000).pause()).isZero();
    }
}
