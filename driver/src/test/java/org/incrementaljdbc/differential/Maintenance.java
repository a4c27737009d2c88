package org.incrementaljdbc.differential;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * A statement other than a plain refresh, made while changes are waiting. None changes what the SELECT means, so the
 * next refresh must still leave the table equal to the oracle.
 *
 * @param clauses what stood between the table's name and AS in its CREATE
 */
record Maintenance(Dice dice, Script script, Scenario scenario, Oracle oracle, String clauses) {
    void run() {
        switch (dice.between(0, 6)) {
            case 0 -> recompute();
            case 1 ->
                script.run("ALTER INCREMENTAL TABLE t SET (refresh_mode = '" + dice.pick("auto", "incremental") + "')");
            case 2 -> redefine("ALTER INCREMENTAL TABLE t");
            case 3 -> replace();
            case 4 ->
                script.write("ALTER TABLE %s ADD COLUMN unused%d int"
                        .formatted(dice.pick(scenario.sources()).name(), dice.between(0, 999_999)));
            default -> backfill();
        }
    }

    private void recompute() {
        script.require("REFRESH INCREMENTAL TABLE t FULL");
        oracle.forgetKeptRows();
        oracle.observe();
    }

    /** The oracle cannot tell which kept rows a backfill drops. */
    private void backfill() {
        if (!oracle.keepsRows()) {
            script.run("REFRESH INCREMENTAL TABLE t WHERE "
                    + scenario.query().select().firstNumber() + dice.pick(" = 1", " > 2", " IS NULL"));
        }
    }

    private void replace() {
        if (!oracle.keepsRows()) {
            redefine("CREATE OR REPLACE INCREMENTAL TABLE t " + clauses.strip());
        }
    }

    /** Rows that exist only in the table may stand in the way. */
    private void redefine(String head) {
        String sql = "%s AS SELECT * FROM (%s) same WHERE 1 = 1"
                .formatted(head, scenario.query().sql(name -> name));
        if (oracle.keepsRows()
                || scenario.strategy() == Strategy.APPEND
                || scenario.strategy() == Strategy.MICROBATCH) {
            script.attempt(sql).ifPresent(refusal -> assertThat(refusal).as(sql).containsPattern("FULL|DROP"));
        } else {
            script.run(sql);
        }
    }
}
