package org.incrementaljdbc.engine.spark;

import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.incrementaljdbc.session.DatabaseFailure;

/** The names that Spark and Delta give their errors, in square brackets. Many share one SQLSTATE, and some have none. */
final class Conditions {
    private Conditions() {}

    /** Whether the error or one of its causes has a name that matches. */
    static boolean isAny(DatabaseFailure failure, String names) {
        return Pattern.compile("\\[(" + names + ")[].]")
                .matcher(String.valueOf(failure.exception().getMessage()))
                .find();
    }

    /** The answer, or nothing if asking fails with such an error. */
    static <T> Optional<T> unless(String names, Supplier<T> question) {
        try {
            return Optional.of(question.get());
        } catch (DatabaseFailure failure) {
            if (isAny(failure, names)) {
                return Optional.empty();
            }
            throw failure;
        }
    }
}
