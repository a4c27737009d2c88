package org.incrementaljdbc.error;

/** A statement that will not be run. The driver turns it into an {@code SQLException}. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final Problem problem;

    Refusal(Problem problem, String message) {
        super(message);
        this.problem = problem;
    }

    /** The same, saying what was being done. */
    public Refusal during(String activity) {
        return new Refusal(problem, activity + ": " + getMessage());
    }

    /** How an error names the table that it is about. */
    public static String subject(Object table) {
        return "incremental table " + table;
    }

    public Problem problem() {
        return problem;
    }
}
