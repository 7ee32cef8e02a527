/** What a running game spends its frames on. */
@NullMarked
package dev.diorama.profile;

import org.jspecify.annotations.NullMarked;
