/**
 * Turns a SELECT into a small relational tree that knows where each column comes from, and writes that tree back as
 * SQL out of the user's own text. Uses {@code syntax} and JSqlParser.
 */
@NullMarked
package org.incrementaljdbc.query;

import org.jspecify.annotations.NullMarked;
