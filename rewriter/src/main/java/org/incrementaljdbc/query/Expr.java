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
        CLOCK,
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

    /** A call of an aggregate function, with its FILTER if it has one. */
    public record Aggregate(
            String function, List<Piece> pieces, @Nullable Expr plainArgument) implements Piece {}

    public static Expr of(Ref ref) {
        return of(ref, "");
    }

    public static Expr equality(Expr left, Expr right) {
        return concat(List.of(verbatim("("), left, verbatim(") = ("), right, verbatim(")")));
    }

    static Expr of(Ref ref, String written) {
        return new Expr(List.of(new Reference(written, ref)), "#" + ref.item().id() + "." + ref.index(), Set.of());
    }

    static Expr verbatim(String text) {
        return new Expr(List.of(new Verbatim(text)), text, Set.of());
    }

    /** The parts one after the other. */
    static Expr concat(List<Expr> parts) {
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

    private static Stream<Piece> leaves(List<Piece> pieces, boolean expandShorthands) {
        return pieces.stream().flatMap(piece -> {
            if (piece instanceof Aggregate aggregate) {
                return leaves(aggregate.pieces(), expandShorthands);
            }
            return piece instanceof Shorthand shorthand && expandShorthands
                    ? leaves(shorthand.meaning().pieces, true)
                    : Stream.of(piece);
        });
    }
}
