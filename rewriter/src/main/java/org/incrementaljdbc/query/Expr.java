package org.incrementaljdbc.query;

import static java.util.stream.Collectors.joining;

import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of the user's text, cut where it names a column or holds a subquery.
 *
 * @param shape equal for two expressions that say the same
 */
public record Expr(List<Piece> pieces, String shape, Set<Trait> traits) {
    public enum Trait {
        AGGREGATE,
        WINDOW,
        /** The whole expression is {@code row_number() OVER …}. */
        ROW_NUMBER,
        SET_RETURNING,
        SUBQUERY,
        /** It uses a row as one value. */
        WHOLE_ROW,
        /** The whole expression is the time at which the row is written. */
        WRITE_TIME,
        /** It holds a {@link Clock}. */
        CLOCK,
        /** It holds a {@link Grouping}. */
        GROUPING,
        /** It may give another value the next time. */
        UNSTABLE,
        /** The whole expression is a number or a string. */
        LITERAL
    }

    public sealed interface Piece {}

    public record Verbatim(String text) implements Piece {}

    public record Reference(String written, Ref ref) implements Piece {}

    /** A name that stands for an expression: an output's alias, or the merged column of a FULL JOIN. */
    public record Shorthand(String written, Expr meaning) implements Piece {}

    /** Its parentheses are part of it. */
    public record Subquery(Rel rel, boolean isExists) implements Piece {}

    /** A reading of the clock that holds still for a statement, such as {@code now()} or {@code current_date}. */
    public record Clock(String text) implements Piece {}

    /** A call of {@code GROUPING} or {@code GROUPING_ID}. */
    public record Grouping(List<Piece> pieces, List<Expr> arguments) implements Piece {}

    /**
     * A call of an aggregate function.
     *
     * @param function its name in lower case
     * @param pieces the whole call, with its FILTER
     * @param arguments for {@code count(*)}, the one expression {@code *}
     * @param isPlain whether it is built in and has nothing but these parts: no ORDER BY or WITHIN GROUP, for example
     */
    public record Aggregate(
            String function,
            List<Piece> pieces,
            boolean distinct,
            List<Expr> arguments,
            @Nullable Expr filter,
            boolean isPlain)
            implements Piece {
        /** The argument of a plain call that has just one, and no DISTINCT, FILTER or subquery. */
        public @Nullable Expr plainArgument() {
            return isPlain
                            && !distinct
                            && filter == null
                            && arguments.size() == 1
                            && !arguments.get(0).has(Trait.SUBQUERY)
                    ? arguments.get(0)
                    : null;
        }
    }

    /** Some pieces of an expression, to be written or searched. Its shape and traits are not known. */
    public static Expr of(List<Piece> pieces) {
        return new Expr(pieces, "", Set.of());
    }

    public static Expr of(Ref ref) {
        return of(ref, "");
    }

    public static Expr equality(Expr left, Expr right) {
        return concat(List.of(verbatim("("), left, verbatim(") = ("), right, verbatim(")")));
    }

    public static Expr of(Ref ref, String written) {
        return new Expr(List.of(new Reference(written, ref)), "#" + ref.item().id() + "." + ref.index(), Set.of());
    }

    public static Expr isNull(Expr value) {
        return concat(List.of(verbatim("("), value, verbatim(") IS NULL")));
    }

    public static Expr verbatim(String text) {
        return new Expr(List.of(new Verbatim(text)), text, Set.of());
    }

    /** The parts one after the other. */
    public static Expr concat(List<Expr> parts) {
        Set<Trait> traits = EnumSet.noneOf(Trait.class);
        parts.forEach(part -> traits.addAll(part.traits));
        traits.removeAll(Set.of(Trait.ROW_NUMBER, Trait.LITERAL));
        return new Expr(
                parts.stream().flatMap(part -> part.pieces.stream()).toList(),
                parts.stream()
                        .map(part -> part.shape.strip())
                        .filter(shape -> !shape.isEmpty())
                        .collect(joining(" ")),
                traits);
    }

    Expr with(Trait trait) {
        Set<Trait> more = EnumSet.of(trait);
        more.addAll(traits);
        return new Expr(pieces, shape, more);
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }

    /** Whether its value follows from the values of its columns in one row. */
    public boolean isScalar() {
        return traits.stream().allMatch(trait -> trait == Trait.LITERAL);
    }

    public boolean isAmong(List<Expr> others) {
        return others.stream().anyMatch(other -> other.shape.equals(shape));
    }

    /** The column, if the expression is nothing more. */
    public Optional<Ref> column() {
        if (pieces.size() == 1 && pieces.get(0) instanceof Shorthand shorthand && !has(Trait.WHOLE_ROW)) {
            return shorthand.meaning().column();
        }
        return pieces.size() == 1 && pieces.get(0) instanceof Reference reference
                ? Optional.of(reference.ref())
                : Optional.empty();
    }

    /** The columns that it names outside subqueries. */
    public List<Ref> refs() {
        return leaves(pieces, true)
                .flatMap(piece -> piece instanceof Reference reference ? Stream.of(reference.ref()) : Stream.empty())
                .distinct()
                .toList();
    }

    public Set<From.Item> items() {
        return refs().stream().map(Ref::item).collect(Collectors.toCollection(LinkedHashSet::new));
    }

    public List<Subquery> subqueries() {
        return leaves(pieces, false)
                .filter(Subquery.class::isInstance)
                .map(Subquery.class::cast)
                .toList();
    }

    /** The aggregate calls in it, outside subqueries. */
    public List<Aggregate> aggregates() {
        return pieces.stream()
                .filter(Aggregate.class::isInstance)
                .map(Aggregate.class::cast)
                .toList();
    }

    /** The readings of the clock in it, outside subqueries. */
    public List<Clock> clocks() {
        return leaves(pieces, false)
                .filter(Clock.class::isInstance)
                .map(Clock.class::cast)
                .toList();
    }

    static Stream<Piece> leaves(List<Piece> pieces, boolean expandShorthands) {
        return pieces.stream().flatMap(piece -> {
            if (piece instanceof Aggregate aggregate) {
                return leaves(aggregate.pieces(), expandShorthands);
            } else if (piece instanceof Grouping grouping) {
                return leaves(grouping.pieces(), expandShorthands);
            }
            return piece instanceof Shorthand shorthand && expandShorthands
                    ? leaves(shorthand.meaning().pieces, true)
                    : Stream.of(piece);
        });
    }
}
