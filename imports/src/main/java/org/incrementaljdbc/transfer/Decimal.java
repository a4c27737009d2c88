package org.incrementaljdbc.transfer;

/** The decimal type that an engine with a limited precision gives a field. */
public record Decimal(int precision, int scale) {
    /** The field's own where that fits. Otherwise the widest there is, and each value shows whether it will do. */
    public static Decimal of(Field field, Decimal widest, int greatestScale) {
        if (field.size() == 0) {
            return widest;
        }
        int scale = Math.min(field.scale(), field.size() <= widest.precision ? greatestScale : widest.scale);
        return new Decimal(Math.min(field.size(), widest.precision), scale);
    }

    /** Whether this type holds all that a field is declared to. One with no limit stays a number, and each value is checked. */
    public boolean holds(Field field) {
        return field.size() - field.scale() <= precision - scale && field.scale() <= scale;
    }

    /** Gives the value back if it would be stored exactly. */
    public String check(Field field, String value) {
        int point = value.indexOf('.') < 0 ? value.length() : value.indexOf('.');
        int first = 0;
        while (first < point && (value.charAt(first) == '-' || value.charAt(first) == '0')) {
            first++;
        }
        int last = value.length() - 1;
        while (last > point && value.charAt(last) == '0') {
            last--;
        }
        if (!Character.isDigit(value.charAt(value.length() - 1))
                || point - first > precision - scale
                || last - point > scale) {
            throw field.unfit(value, "its type here is " + this);
        }
        return value;
    }

    @Override
    public String toString() {
        return "decimal(" + precision + "," + scale + ")";
    }
}
