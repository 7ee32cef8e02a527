/** Tiled maps as Diorama's scenes. */
module dev.diorama.tiled {
    requires transitive dev.diorama.runtime;
    requires com.fasterxml.jackson.core;
    requires com.fasterxml.jackson.databind;
    requires java.xml;

    exports dev.diorama.tiled;
}
