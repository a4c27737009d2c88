/** One lexer, and our statements and options as typed values. Uses only {@code error}. */
@NullMarked
package org.incrementaljdbc.syntax;

import org.jspecify.annotations.NullMarked;
