package org.incrementaljdbc.error;

/** Every error of ours, with its SQLSTATE. Each says the cause and the fix; the driver adds the table's name. */
public enum Problem {
    SYNTAX("42601", "syntax error at line %s, column %s: %s"),
    TOO_LONG("42000", "the statement is over 1 MB. Move part of the SELECT into a view"),
    TOO_DEEP("42000", "the statement is nested over 200 deep. Move part of the SELECT into a view");

    private final String sqlState;
    private final String wording;

    Problem(String sqlState, String wording) {
        this.sqlState = sqlState;
        this.wording = wording;
    }

    public String sqlState() {
        return sqlState;
    }

    public Refusal with(Object... details) {
        return new Refusal(this, wording.formatted(details));
    }
}
