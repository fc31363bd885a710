<?php

namespace App\Billing;

use App\Models\Customer;

class Invoice
{
    private array $lines = [];

    public function add(string $label, int $cents): void
    {
        $this->lines[] = ['label' => $label, 'cents' => $cents];
    }

    /**
     * Total.
     */
    public function total(): int
    {
        return array_sum(array_column($this->lines, 'cents'));
    }

    public function sendTo(Customer $customer): void
    {
        $customer->notify(new InvoiceReady($this));
    }
}
