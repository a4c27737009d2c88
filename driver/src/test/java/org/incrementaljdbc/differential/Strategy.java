package org.incrementaljdbc.differential;

/** How changes are applied. Each constant gives its table options; all must leave the table equal to the oracle. */
enum Strategy {
    DERIVED {
        @Override
        String clause(Relation select) {
            return "";
        }
    },
    MERGE_ON_A_STATED_KEY {
        @Override
        String clause(Relation select) {
            return select.key().isEmpty() ? "" : "WITH (unique_key = (" + String.join(", ", select.key()) + ")) ";
        }
    };

    abstract String clause(Relation select);
}
