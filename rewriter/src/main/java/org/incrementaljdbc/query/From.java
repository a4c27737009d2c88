package org.incrementaljdbc.query;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.incrementaljdbc.syntax.Name;

/** A FROM clause, or a part of one. */
public sealed interface From {
    List<Item> items();

    /** Every join in it, the innermost first. */
    List<Join> joins();

    default boolean mayLack(Item item) {
        return optionalItems().contains(item);
    }

    /** The items in place of whose rows an outer join can put NULLs. */
    default Set<Item> optionalItems() {
        Set<Item> optional = new HashSet<>();
        if (this instanceof Join join) {
            optional.addAll(
                    join.kind().keepsLeft()
                            ? join.right().items()
                            : join.right().optionalItems());
            optional.addAll(
                    join.kind().keepsRight() ? join.left().items() : join.left().optionalItems());
        }
        return optional;
    }

    /**
     * A table or subquery under its alias.
     *
     * @param id unique in the whole query
     * @param renames whether its columns are named by position
     * @param lateral whether it is written after LATERAL
     * @param uses the columns of other items that it names, as a lateral subquery or {@code unnest(o.tags)} does
     * @param picked whether it is the right side of a SEMI, ANTI or ASOF join, where a row that matches need not be joined
     */
    record Item(
            int id,
            Rel rel,
            Name alias,
            List<Column> columns,
            boolean renames,
            boolean lateral,
            Set<Ref> uses,
            boolean picked)
            implements From {
        Item placed(boolean isLateral, boolean isPicked) {
            return new Item(id, rel, alias, columns, renames, isLateral, uses, isPicked);
        }

        /** Whether it is a subquery that is run for each row of other items. */
        public boolean isCorrelatedSubquery() {
            return !uses.isEmpty() && !(rel instanceof Rel.TableFunction);
        }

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
            List<Item> items = new ArrayList<>(left.items());
            items.addAll(right.items());
            return items;
        }

        @Override
        public List<Join> joins() {
            List<Join> joins = new ArrayList<>(left.joins());
            joins.addAll(right.joins());
            joins.add(this);
            return joins;
        }
    }

    enum Kind {
        COMMA,
        CROSS,
        INNER,
        LEFT,
        RIGHT,
        FULL,
        SEMI,
        ANTI,
        ASOF,
        ASOF_LEFT;

        /** Whether it joins at most one of the right rows that match. Its rows are then some of those of a LEFT JOIN. */
        public boolean picks() {
            return this == SEMI || this == ANTI || this == ASOF || this == ASOF_LEFT;
        }

        /** Whether a left row with no match may be kept. */
        public boolean keepsLeft() {
            return this == LEFT || this == FULL || picks();
        }

        public boolean keepsRight() {
            return this == RIGHT || this == FULL;
        }

        public boolean isOuter() {
            return keepsLeft() || keepsRight();
        }
    }
}
