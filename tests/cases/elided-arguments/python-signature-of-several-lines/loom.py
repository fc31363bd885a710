class Loom:
    def weave(
        self,
        warp: int,
        weft: int = 2,
    ):
        cloth = Cloth(warp, weft)
        return cloth
