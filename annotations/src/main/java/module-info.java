/** The annotations that declare traits and loops. */
module dev.diorama.annotations {
    exports dev.diorama.annotations;
}
