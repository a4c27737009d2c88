package org.incrementaljdbc.forwarding;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the field that receives every method of its interface that the class does not write itself, default methods
 * included. Methods that a superclass's delegate also has stay with the superclass.
 *
 * <p>A {@code ResultSet} from a forwarded JDBC method passes through the class's {@code wrap(ResultSet)}.
 */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.FIELD)
public @interface Delegate {}
