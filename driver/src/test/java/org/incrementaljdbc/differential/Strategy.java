package org.incrementaljdbc.differential;

import java.util.List;

/** How changes are applied. Each constant gives its table options; all must leave the table equal to the oracle. */
enum Strategy {
    DERIVED {
        @Override
        String options(Relation select) {
            return "";
        }
    },
    MERGE_ON_A_STATED_KEY {
        @Override
        String options(Relation select) {
            return select.key().isEmpty() ? "" : "unique_key = (" + String.join(", ", select.key()) + ")";
        }
    },
    DELETE_INSERT {
        @Override
        String options(Relation select) {
            return "strategy = 'delete+insert', unique_key = "
                    + select.columns().get(0);
        }
    },
    INSERT_OVERWRITE {
        /** The oracle keeps deleted rows, and a recomputed partition does not. */
        @Override
        boolean suits(List<Source> sources) {
            return sources.stream().noneMatch(source -> source.tracker() == Tracker.WATERMARK_KEEP);
        }

        @Override
        String options(Relation select) {
            return "partition_by = " + select.firstNumber();
        }
    },
    /** The first whole number gives the day, and the lookback covers every day. */
    MICROBATCH {
        @Override
        boolean suits(List<Source> sources) {
            return sources.stream().allMatch(source -> source.tracker() == Tracker.UNSTATED);
        }

        @Override
        Query adapt(Query query, Source first) {
            String day =
                    "CASE WHEN %1$s < 2 THEN DATE '2024-01-01' WHEN %1$s < 4 THEN DATE '2024-01-02' WHEN %1$s >= 4 THEN DATE '2024-01-04' END"
                            .formatted(query.select().firstNumber());
            String sql = "SELECT dated.*, " + day + " AS happened FROM ("
                    + query.select().sql() + ") dated";
            return new Query(query.select().withSql(sql), query.views());
        }

        @Override
        String options(Relation select) {
            return "event_time = happened, lookback = 3";
        }
    },
    /** Appending equals the SELECT only where no row of it ever changes. */
    APPEND {
        @Override
        boolean suits(List<Source> sources) {
            return sources.get(0).tracker() == Tracker.APPEND_ONLY;
        }

        @Override
        Query adapt(Query query, Source first) {
            String sql = "SELECT k, g + v AS c FROM " + first.relation().sql() + " WHERE v IS NULL OR v <> 2";
            return new Query(new Relation(sql, List.of("k", "c"), List.of()), List.of());
        }

        @Override
        String options(Relation select) {
            return "strategy = 'append'";
        }
    };

    abstract String options(Relation select);

    /** Under a watermark, a merge needs a key. */
    boolean merges() {
        return this == DERIVED || this == MERGE_ON_A_STATED_KEY;
    }

    boolean suits(List<Source> sources) {
        return true;
    }

    Query adapt(Query query, Source first) {
        return query;
    }
}
