package dev.diorama.asset;

import java.util.List;

/** One uploaded asset. A reload makes another, and this one lives on while an asset that was made from it does. */
final class Upload {
    final Object asset;
    final Runnable dispose;
    final List<AssetSlot> needs;
    /** The uploads that the loader was given, all earlier than this one. */
    final List<Upload> madeFrom;

    Upload(Object asset, Runnable dispose, List<AssetSlot> needs, List<Upload> madeFrom) {
        this.asset = asset;
        this.dispose = dispose;
        this.needs = needs;
        this.madeFrom = madeFrom;
    }
}
