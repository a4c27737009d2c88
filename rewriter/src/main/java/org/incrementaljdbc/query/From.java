package org.incrementaljdbc.query;

import java.util.List;
import java.util.stream.Stream;
import org.incrementaljdbc.syntax.Name;

/** A FROM clause, or a part of one. */
public sealed interface From {
    List<Item> items();

    /** Every join in it, the innermost first. */
    List<Join> joins();

    default boolean mayLack(Item item) {
        return joins().stream()
                .anyMatch(join -> (join.kind().keepsLeft()
                                && join.right().items().contains(item))
                        || (join.kind().keepsRight() && join.left().items().contains(item)));
    }

    /**
     * A table or subquery under its alias.
     *
     * @param id unique in the whole query
     * @param renames whether its columns are named by position
     */
    record Item(int id, Rel rel, Name alias, List<Column> columns, boolean renames) implements From {
        @Override
        public List<Item> items() {
            return List.of(this);
        }

        @Override
        public List<Join> joins() {
            return List.of();
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Item item && item.id == id;
        }

        @Override
        public int hashCode() {
            return id;
        }
    }

    /** With {@code using}, {@code on} holds the equalities that it stands for. */
    record Join(Kind kind, From left, From right, List<Condition> on, List<Name> using) implements From {
        @Override
        public List<Item> items() {
            return Stream.concat(left.items().stream(), right.items().stream()).toList();
        }

        @Override
        public List<Join> joins() {
            return Stream.of(left.joins(), right.joins(), List.of(this))
                    .flatMap(List::stream)
                    .toList();
        }
    }

    enum Kind {
        COMMA,
        CROSS,
        INNER,
        LEFT,
        RIGHT,
        FULL;

        /** Whether a left row with no match is kept. */
        public boolean keepsLeft() {
            return this == LEFT || this == FULL;
        }

        public boolean keepsRight() {
            return this == RIGHT || this == FULL;
        }

        public boolean isOuter() {
            return keepsLeft() || keepsRight();
        }
    }
}
