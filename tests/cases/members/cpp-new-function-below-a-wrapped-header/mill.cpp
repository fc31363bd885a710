void Mill::grind(
    const Sack& sack, std::vector<Flour>& bins)
{
    for (const auto& grain : sack) {
        bins.push_back(crush(grain));
    }
}

void Mill::stop()
{
    wheel.brake();
}
