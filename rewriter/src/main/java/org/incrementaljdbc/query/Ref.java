package org.incrementaljdbc.query;

/** A column of a FROM item. */
public record Ref(From.Item item, int index) {
    public Column column() {
        return item.columns().get(index);
    }
}
