package dev.diorama.jmh.ecs;

/** The entity systems that are compared. */
public enum EcsLibrary {
    DIORAMA,
    ARTEMIS,
    ARTEMIS_POOLED,
    DOMINION,
    FLEKS,
    ASHLEY;

    Ecs create(int capacity) {
        return switch (this) {
            case DIORAMA -> new DioramaEcs(capacity);
            case ARTEMIS -> ArtemisEcs.plain(capacity);
            case ARTEMIS_POOLED -> ArtemisEcs.pooled(capacity);
            case DOMINION -> new DominionEcs(capacity);
            case FLEKS -> new FleksEcs(capacity);
            case ASHLEY -> new AshleyEcs(capacity);
        };
    }
}
